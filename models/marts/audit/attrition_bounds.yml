models:
  - name: attrition_bounds
    description: >-
      One row per pair of cells that has ungraded runs or that the audit itemises, with how far those
      runs could move it. Each shared problem has equal weight.
    data_tests:
      - unique_key:
          name: attrition_bounds_has_one_row_per_key
          arguments:
            columns: [cell_id, vs_cell_id]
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
      - name: n_problems
        description: Problems that both cells ran.
      - name: x_n_runs
        description: Runs of X on those problems.
      - name: x_n_lost
        description: Those that have no grade.
      - name: y_n_runs
        description: Runs of Y on those problems.
      - name: y_n_lost
        description: Those that have no grade.
      - name: p
        description: >-
          Fisher's two-sided p for equal shares of ungraded runs. It takes runs as independent.
      - name: delta
        description: Final accuracy of Y less that of X, with ungraded runs counted as wrong.
      - name: delta_worst_case
        description: The same if every ungraded run of X was right and every one of Y wrong.
      - name: delta_best_case
        description: The same if every ungraded run of Y was right and every one of X wrong.
      - name: x_cell_id
        description: The `cell_id` of X.
      - name: y_cell_id
        description: The `cell_id` of Y.
      - name: contrast_order
        description: The place of the contrast in `paired_contrasts`. Null for two actors.
      - name: vs_actor_model
        description: The actor of Y, only when it differs from that of X.
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: vs_cell_id
        description: "{{ doc('vs_cell_id') }}"
