models:
  - name: failure_bounds
    description: >-
      One row per pair of cells and cause that affects any of its runs, with how far those runs
      could move the difference in the primary measure. Each shared problem has equal weight.
    data_tests:
      - unique_key:
          name: failure_bounds_has_one_row_per_key
          arguments:
            columns: [cell_id, vs_cell_id, cause]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: vs_collection
        description: "{{ doc('vs_collection') }}"
      - name: vs_arm
        description: "{{ doc('vs_arm') }}"
      - name: vs_actor_model
        description: The actor of Y, only when it differs from that of X.
      - name: cause
        description: >-
          `failure` for runs that did not pass and had an error, a cut-off reply, a limit, an empty
          answer, a failed judge or a sentinel score. `retry` for runs that were drawn again.
      - name: n_problems
        description: Problems that both cells ran.
      - name: x_n_runs
        description: Runs of X on those problems.
      - name: x_n_affected
        description: Those that the cause affects.
      - name: y_n_runs
        description: Runs of Y on those problems.
      - name: y_n_affected
        description: Those that the cause affects.
      - name: p
        description: Fisher's two-sided p for equal shares. It takes runs as independent.
      - name: measure
        description: The benchmark's primary measure, which is `pass` unless it has only scores.
      - name: delta
        description: Y less X, as scored. Null if the measure has no range, or a problem lacks it.
      - name: delta_worst_case
        description: The same with X's failures at the best value, or Y's retried runs at the worst.
      - name: delta_best_case
        description: The same with Y's failures at the best value, or X's retried runs at the worst.
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: vs_cell_id
        description: "{{ doc('vs_cell_id') }}"
