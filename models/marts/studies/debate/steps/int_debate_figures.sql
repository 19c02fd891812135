{{ unpivot_marts([
    'debate_alpha', 'debate_parser_audit', 'debate_drift', 'debate_drift_pairs', 'debate_runs',
], ref('debate_metrics')) }}
