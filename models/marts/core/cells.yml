models:
  - name: cells
    description: >-
      One row per cell that was planned or run. Every `cell_id` and `vs_cell_id` joins to it. What
      only runs can tell is null for a cell without any.
    data_tests:
      - unique_key:
          name: cells_has_one_row_per_key
          arguments:
            columns: [cell_id]
    columns:
      - name: cell_id
        data_type: string
        description: The key of the cell, which is the same in every build.
      - name: collection
        data_type: string
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        data_type: string
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        data_type: string
        description: "{{ doc('actor_model') }}"
      - name: arm
        data_type: string
        description: "{{ doc('arm') }}"
      - name: arm_label
        data_type: string
        description: What the arm means, where that is declared.
      - name: is_baseline
        data_type: boolean
        description: Whether rolecall.yml declares the arm a baseline.
      - name: source_format
        data_type: string
        description: The format that its runs were read from.
      - name: is_simulated
        data_type: boolean
        description: "{{ doc('is_simulated') }}"
      - name: n_runs
        data_type: bigint
        description: Its rows in `trajectories`, graded or not.
      - name: n_problems
        data_type: bigint
        description: Distinct problems among them.
      - name: has_repeats
        data_type: boolean
        description: Whether some problem has more than one run.
      - name: cell_order
        data_type: bigint
        description: The order in which to show cells.
      - name: text_caveat
        data_type: string
        description: "{{ doc('text_caveat') }}"
