exposures:
  - name: html_report
    label: HTML report
    type: analysis
    description: >-
      The page that `rolecall report` writes: findings, ranks, cost, differences, factors and rates
      with their counts and intervals, the accounting of runs, the published check and the inputs.
    owner:
      name: rolecall
    depends_on:
      - ref('agent_summary')
      - ref('answer_changes')
      - ref('attrition')
      - ref('attrition_causes')
      - ref('cell_summary')
      - ref('comparisons')
      - ref('corrected_comparisons')
      - ref('corrected_means')
      - ref('judge_agreement')
      - ref('annotation_totals')
      - ref('factor_effects')
      - ref('leaderboard')
      - ref('measure_summary')
      - ref('slice_comparisons')
      - ref('slice_summary')
      - ref('scores')
      - ref('metrics')
      - ref('debate_metrics')
      - ref('routing_metrics')
      - ref('debate_alpha')
      - ref('debate_fits')
      - ref('debate_gate_replay')
      - ref('debate_ledger')
      - ref('debate_rank_tests')
      - ref('debate_rounds')
      - ref('enforcement_costs')
      - ref('figures')
      - ref('findings')
      - ref('handoffs')
      - ref('paired_contrasts')
      - ref('published_check')
      - ref('recovery_by_verdict')
      - ref('repeat_rates')
      - ref('reviewer_gate')
      - ref('routing_summary')
      - ref('set_aside_reasons')
      - ref('set_aside_records')
      - ref('source_files')
      - ref('tool_summary')
      - ref('trajectories')
      - ref('vote_baselines')
      - ref('vote_comparisons')
      - ref('warehouse_info')
      - ref('yields')
