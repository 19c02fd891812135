models:
  - name: collection_summary
    description: One row per collection and benchmark, with the size of each core table.
    data_tests:
      - unique_key:
          name: collection_summary_has_one_row_per_key
          arguments:
            columns: [collection, benchmark_id]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: n
        description: Runs logged.
      - name: n_judged_ungraded
        description: "{{ doc('n_judged_ungraded') }}"
      - name: n_messages
        description: Role messages.
      - name: n_evaluator_calls
        description: Verdicts.
      - name: n_enforcement_events
        description: Validation attempts.
      - name: n_rejections
        description: Rejected attempts.
      - name: n_regenerated
        description: Rejected attempts that were tried again.
