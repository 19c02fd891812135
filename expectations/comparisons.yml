description: Differences, effects and ranks rest on enough of the same problems.
rows: |
  select collection, n / least(n_x_problems, n_y_problems) as share_paired
  from comparisons
  where is_primary and is_with_baseline and collection = vs_collection
  union all by name
  select collection, n as slice_problems
  from slice_comparisons
  where is_primary
  qualify sum(n) over (partition by pair_order, slice_name) >= 100
  union all by name
  select collection, n / max(n) over (partition by collection, benchmark_id) as share_crossed
  from factor_effects
  where is_primary
  union all by name
  select collection, n_priced / n_runs as share_priced
  from leaderboard
  where is_primary and is_on_cost_frontier
expectations:
  - description: A cell and its baseline share half of the problems of the smaller.
    type: expect_column_values_to_be_between
    kwargs: {column: share_paired, min_value: 0.5}
  - description: The median slice of 100 problems or more has at least five.
    type: expect_column_median_to_be_between
    kwargs: {column: slice_problems, min_value: 5}
  - description: Each effect of a factor rests on half as many problems as the best-covered one.
    type: expect_column_values_to_be_between
    kwargs: {column: share_crossed, min_value: 0.5}
  - description: A cell on the cost frontier has a price for 80% of its runs.
    type: expect_column_values_to_be_between
    kwargs: {column: share_priced, min_value: 0.8}
