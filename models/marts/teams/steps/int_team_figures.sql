{{ unpivot_marts(
    ['debate_ledger', 'debate_gate_replay', 'vote_baselines', 'vote_comparisons'], ref('metrics')
) }}
