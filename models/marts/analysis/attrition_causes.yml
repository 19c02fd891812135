models:
  - name: attrition_causes
    description: One row per cell, stage and cause by which runs were lost.
    data_tests:
      - unique_key:
          name: attrition_causes_has_one_row_per_key
          arguments:
            columns: [collection, benchmark_id, actor_model, arm, stage, cause]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: stage
        description: >-
          How far the runs got, which is `never_completed`, `unjudged` or `judged_ungraded`.
      - name: cause
        description: Why they have no grade.
      - name: n_runs
        description: How many runs.
      - name: n_logged
        description: "{{ doc('n_logged') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
