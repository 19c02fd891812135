sources:
  - name: inspect_landing
    description: What intake kept of Inspect AI logs.
    tables:
      - name: inspect_samples
        description: One record per sample and epoch, or one for a log that has no samples.
      - name: inspect_samples_headers
        description: One row per log.
      - name: inspect_samples_messages
        description: The messages of each sample's conversation, as text.
      - name: inspect_samples_scores
        description: >-
          Each sample's intermediate and then final scores. A value that is an object has a row for
          each key.
      - name: inspect_samples_metadata
        description: The single values in each sample's metadata. A long one is a digest.
      - name: inspect_samples_model_calls
        description: Each sample's calls of models, the grader's included, or its totals by model.
      - name: inspect_samples_tool_calls
        description: Each sample's calls of tools, each with its result.
