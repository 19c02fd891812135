models:
  - name: leaderboard
    description: >-
      One row per cell and measure that it has, other than effort, ranked within its benchmark.
    data_tests:
      - unique_key:
          name: leaderboard_has_one_row_per_key
          arguments:
            columns: [cell_id, measure]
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
        description: "{{ doc('no_other_side') }}"
      - name: vs_arm
        description: "{{ doc('no_other_side') }}"
      - name: vs_actor_model
        description: "{{ doc('no_other_side') }}"
      - name: measure
        description: "{{ doc('measure') }}"
      - name: n_runs
        description: Runs logged in the cell.
      - name: n_measured
        description: "{{ doc('n_measured') }}"
      - name: n_problems
        description: Problems on which a run has the measure.
      - name: mean
        description: "{{ doc('measure_mean') }}"
      - name: interval_low
        description: "{{ doc('measure_interval_low') }}"
      - name: interval_high
        description: Upper end of that interval.
      - name: rank
        description: >-
          1 is the best `ranked_mean`. Ties share the lowest number. Null for a cell that lacks over
          a tenth of the ranked problems.
      - name: rank_low
        description: >-
          The best rank that the tests allow, which is 1 plus the cells that are better, with p
          adjusted over all pairs of ranked cells. Null where not every pair is compared.
      - name: rank_high
        description: >-
          The worst rank that they allow, which is `n_cells` less the cells that are `worse`.
      - name: n_cells
        description: Cells of the benchmark that are ranked on the measure.
      - name: has_other_problems
        description: Whether its problems are not exactly the ranked ones.
      - name: n_priced
        description: Runs with a known cost. For a ranked cell, those on the ranked problems.
      - name: mean_cost_usd
        description: The mean cost of those runs, over problems.
      - name: cost_per_pass
        description: >-
          The cell's mean cost over its mean of `pass`, so a run without a price is taken to cost the
          mean. Null without a cost or a pass.
      - name: is_on_cost_frontier
        description: >-
          Whether no other cell is as good on this measure for less, or better for as little. It
          compares means, and tests nothing. Null without a cost or a rank.
      - name: caveat
        description: Why the rank must not be quoted as it stands.
      - name: is_primary
        description: "{{ doc('is_primary') }}"
      - name: lower_is_better
        description: "{{ doc('lower_is_better') }}"
      - name: arm_label
        description: The arm's name for people, where one is known.
      - name: is_simulated
        description: "{{ doc('is_simulated') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: measure_order
        description: "{{ doc('measure_order') }}"
      - name: n_ranked_problems
        description: >-
          The problems on which cells are ranked: those run by cells that together hold most of the
          benchmark's results.
      - name: ranked_mean
        description: >-
          Its mean over those problems, with any that it lacks counted as the other cells' mean. It
          is `mean` unless the cell `has_other_problems`, and null without a rank.
