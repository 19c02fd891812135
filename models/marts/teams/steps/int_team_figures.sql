{{ unpivot_marts(['debate_ledger', 'debate_gate_replay'], ref('metrics')) }}
