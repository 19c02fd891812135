models:
  - name: problems
    description: >-
      One row per problem of a benchmark that has a run. Join on both `benchmark_id` and
      `problem_uid`. Its counts pool all cells, so they find hard problems and rank no system.
    data_tests:
      - unique_key:
          name: problems_has_one_row_per_key
          arguments:
            columns: [benchmark_id, problem_uid]
    columns:
      - name: benchmark_id
        data_type: string
        description: "{{ doc('benchmark_id') }}"
      - name: problem_uid
        data_type: string
        description: "{{ doc('problem_uid') }}"
      - name: domain
        data_type: string
        description: The subject of the problem. Null if its runs disagree on it.
      - name: cluster_id
        data_type: string
        description: The cluster of the problem. Null if no other problem shares it.
      - name: is_simulated
        data_type: boolean
        description: "{{ doc('is_simulated') }}"
      - name: n_cells
        data_type: bigint
        description: Cells that ran it.
      - name: n_runs
        data_type: bigint
        description: Its rows in `trajectories`, graded or not.
      - name: n_with_outcome
        data_type: bigint
        description: Those that count as right or wrong, which is all but the runs with only scores.
      - name: n_correct
        data_type: bigint
        description: Those that were graded right. Null if none has an outcome.
