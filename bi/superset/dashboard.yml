# The dashboard. bundle.py turns this into the files that Superset imports.
# No fraction is offered as a column, which Superset would average. A rate is a metric that divides
# two sums, as `reference.metrics` defines it. Any other fraction is null where rows are pooled.
title: rolecall
filters: [collection, benchmark_id, actor_model]

# Blue ends right, orange ends wrong.
colors:
  held: "#2166ac"
  recovered: "#92c5de"
  passed: "#4393c3"
  unrecovered: "#f4a582"
  lost: "#b2182b"
  failed: "#d6604d"
  unjudged: "#999999"

# Columns that Superset computes, by mart.
labels:
  warehouse_info:
    data: >-
      case when has_simulated_data
      then 'SIMULATED: this includes invented data, which says nothing about real models.'
      else 'No input is marked as simulated.' end
  outcome_partition:
    cell: concat_ws(' / ', collection, benchmark_id, actor_model, arm)

charts:
  - title: What is loaded
    mart: warehouse_info
    height: 16
    columns: [data, rolecall_version]

  - title: Findings, worst first
    mart: findings
    height: 60
    columns: [status, check_name, collection, benchmark_id, actor_model, arm, vs_collection, vs_arm, message, waiver_reason]
    order: finding_order

  - title: Leaderboard on the primary measure, with rank intervals and cost
    mart: leaderboard
    where: is_primary
    columns: [benchmark_id, measure, rank, rank_low, rank_high, collection, actor_model, arm, mean, interval_low, interval_high, n_measured, n_runs, mean_cost_usd, n_priced, is_on_cost_frontier, caveat, is_simulated]
    order: rank

  - title: Means of every measure, with 95% intervals
    mart: measure_summary
    columns: [collection, benchmark_id, actor_model, arm, measure, mean, interval_low, interval_high, n_measured, n_runs, is_simulated]
    order: cell_order

  - title: Each cell against its baseline (vs_arm less arm)
    mart: comparisons
    where: is_with_baseline
    columns: [benchmark_id, collection, actor_model, arm, vs_collection, vs_actor_model, vs_arm, measure, verdict, smallest_effect, n, x_mean, y_mean, delta, interval_low, interval_high, p_holm, family_size, caveat, is_simulated]
    order: pair_order

  - title: The same by slice, on the primary measure
    mart: slice_comparisons
    where: is_primary
    columns: [benchmark_id, collection, actor_model, arm, vs_collection, vs_actor_model, vs_arm, measure, slice_name, slice_value, verdict, smallest_effect, n, delta, interval_low, interval_high, p_holm, family_size, is_simulated]
    order: pair_order

  - title: Effects of factors (vs_level less level)
    mart: factor_effects
    columns: [collection, benchmark_id, actor_model, measure, factor, level, vs_level, with_factor, with_level, with_vs_level, n, delta, interval_low, interval_high, p, is_simulated]
    order: effect_order

  - title: What became of each run
    mart: outcome_partition
    height: 90
    axis: cell
    stack: [n_held, n_recovered, n_passed, n_unrecovered, n_lost, n_failed, n_unjudged]

  - title: Final accuracy, with 95% intervals
    mart: cell_summary
    columns: [collection, benchmark_id, actor_model, arm, n_correct, n_with_outcome, final_accuracy, final_accuracy_low, final_accuracy_high, n_ungraded, is_simulated]
    order: cell_order

  - title: First pass and recovery
    mart: cell_summary
    columns: [collection, benchmark_id, actor_model, arm, n_first_pass_right, n_with_first_pass, first_pass_accuracy, n_recovered, n_first_pass_wrong, recovery_rate, is_simulated]
    order: cell_order

  - title: Paired contrasts of final accuracy (vs_arm less arm)
    mart: paired_contrasts
    where: outcome = 'final'
    columns: [benchmark_id, actor_model, collection, arm, vs_collection, vs_arm, net_gain, n, delta, interval_low, interval_high, p_holm, family_size, is_simulated]
    order: contrast_order

  - title: Caveats on those contrasts
    mart: figures
    height: 35
    where: metric = 'final_delta' and caveat is not null
    columns: [benchmark_id, actor_model, collection, arm, vs_collection, vs_arm, caveat]
    order: caveat

  - title: From planned to graded
    mart: attrition
    columns: [collection, benchmark_id, actor_model, arm, n_planned, n_logged, n_judged, n_graded, causes]
    order: causes

  - title: Input files
    mart: source_files
    columns: [source_file, source_format, n_records, n_loaded, n_set_aside, manifest_status, is_simulated]
    order: source_file
