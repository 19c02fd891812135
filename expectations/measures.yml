description: Scores were given to most runs, and tell them apart.
rows: |
  select
      collection,
      cell_id,
      measure,
      n_measured / n_runs as share_scored,
      case when n_problems >= 20 then interval_high - interval_low end as interval_width
  from measure_summary
  where measure_kind = 'score' and n_runs >= 20
  qualify measure_order = min(measure_order) over (partition by benchmark_id)
expectations:
  - description: Each cell has its first score on at least half of its runs.
    type: expect_column_values_to_be_between
    kwargs: {column: share_scored, min_value: 0.5}
  - description: The first score varies between problems in some cell.
    type: expect_column_max_to_be_between
    kwargs: {column: interval_width, min_value: 0, strict_min: true}
