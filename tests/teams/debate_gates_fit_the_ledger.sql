select
    gates.collection,
    gates.gate,
    gates.n_prevented,
    ledger.n_collapses,
    gates.n_lost,
    ledger.n_corrections
from {{ ref('debate_gate_replay') }} as gates
inner join {{ ref('debate_ledger') }} as ledger on gates.cell_id = ledger.cell_id
where
    gates.n_prevented > ledger.n_collapses
    or gates.n_lost > ledger.n_corrections
    or gates.n_prevented + gates.n_lost > gates.n_gated
    or (gates.gate = 'always_freeze' and gates.net != -ledger.net_corrections)
