models:
  - name: tool_summary
    description: >-
      One row per cell and tool, with how often it was called and how often it failed.
    data_tests:
      - unique_key:
          name: tool_summary_has_one_row_per_key
          arguments:
            columns: [cell_id, tool]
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
      - name: tool
        description: The tool's name, or `unknown`.
      - name: n_runs
        description: Runs that called it.
      - name: n_calls
        description: Its calls.
      - name: n_with_status
        description: Those of which the log says whether they failed.
      - name: n_errors
        description: Those that failed. Null if none has a status.
      - name: error_rate
        description: "`n_errors` / `n_with_status`."
