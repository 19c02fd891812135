models:
  - name: annotation_summary
    description: >-
      One row per cell, name, label, agent and annotator, with how often and how early it was found.
    data_tests:
      - unique_key:
          name: annotation_summary_has_one_row_per_key
          arguments:
            columns: [cell_id, name, label, agent, annotator]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: name
        description: >-
          The annotation's name in `rolecall.yml`, or the question that an adjudicator answered.
      - name: label
        description: What was found.
      - name: agent
        description: The agent that is blamed.
      - name: annotator
        description: The person or model that made it, if named.
      - name: n_runs
        description: Runs with such an annotation.
      - name: n_annotated
        description: >-
          The cell's runs that the annotator looked at for this name, whatever they found.
      - name: rate
        description: >-
          `n_runs` / `n_annotated`.
      - name: n_positioned
        description: Such annotations that name a message of their run.
      - name: median_position
        description: The median of their `annotations.position`.
