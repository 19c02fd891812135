sources:
  - name: mapped
    description: >
      What intake picked out of a user's own logs, under the names of the mapping's keys. A score
      comes as 1, 0 or null, with its own spelling under `logged_<key>`.
    tables:
      - name: mapped_runs
        description: One row per run, attempt or retry, with what names and grades it.
      - name: mapped_runs_details
        description: The other keys of each record that has any, and the lengths of its lists.
      - name: mapped_runs_messages
        description: The items of each record's `messages`.
      - name: mapped_runs_model_calls
        description: The calls of models that each record logs.
      - name: mapped_runs_tool_calls
        description: The calls of tools in each record's messages, each with its result.
      - name: mapped_runs_answers
        description: Each record's answers, with their agent and round, or the reply that holds each.
      - name: mapped_runs_verdicts
        description: The items of each record's `verdicts`.
      - name: mapped_runs_events
        description: The items of each record's `events`.
      - name: mapped_runs_scores
        description: Each record's `scores`, in the mapping's order.
      - name: mapped_runs_labels
        description: Each record's `slices`, `factors` and `conditions`.
      - name: mapped_runs_trusted_grades
        description: Each record's trusted grades, its own or from a side table.
      - name: mapped_runs_annotations
        description: Each record's annotations, its own or from a side table.
      - name: mapped_side_rows
        description: One record per row of a side table, with its key and what is wrong with it.
      - name: mapped_plan
        description: One record per row of the plan's table.
      - name: mapping_misfits
        description: One row per key of the mapping that does not fit the files.
