models:
  - name: attrition
    description: One row per cell that was planned or logged, from the plan down to the graded runs.
    data_tests:
      - unique_key:
          name: attrition_has_one_row_per_key
          arguments:
            columns: [cell_id]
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
      - name: n_planned
        description: Runs that a manifest or plan declares. Null without one.
      - name: n_missing
        description: How many fewer runs were logged than planned. Null without a plan.
      - name: n_extra
        description: How many more runs were logged than planned. Null without a plan.
      - name: n_never_completed
        description: >-
          Runs known only from records that were set aside, such as an outage that was never
          retried.
      - name: n_logged
        description: "{{ doc('n_logged') }}"
      - name: n_judged
        description: "{{ doc('n_judged') }}"
      - name: n_graded
        description: "{{ doc('n_graded') }}"
      - name: n_judged_ungraded
        description: "{{ doc('n_judged_ungraded') }}"
      - name: n_unjudged
        description: "{{ doc('n_unjudged') }}"
      - name: causes
        description: The cell's rows of `attrition_causes` in one line.
      - name: n_score_only
        description: >-
          Runs whose evaluation gives scores but no pass or fail. They are not attrition.
      - name: n_unscored
        description: Of those, the runs that have no score at all, in a benchmark with scores.
      - name: unscored_causes
        description: Their `attrition_cause`s, each with its count, in one line.
