-- The debates that the filters leave, each with one gate's replay.
select
    ledger.*,
    runs.* exclude (collection, actor_model, is_simulated, n_questions),
    cells.n_problems,
    gates.* exclude (collection, benchmark_id, actor_model, arm, cell_id, is_simulated),
    (
        select min(family) from reference.debate_published_models as known
        where known.actor_model = ledger.actor_model
    ) as family
from debate_ledger as ledger
inner join debate_runs as runs using (collection, actor_model)
inner join cell_summary as cells on ledger.cell_id = cells.cell_id
left join debate_gate_replay as gates on ledger.cell_id = gates.cell_id and gates.gate = $gate
where
    ledger.arm = 'debate'
    and coalesce(ledger.collection = $collection, true)
    and coalesce(ledger.benchmark_id = $benchmark, true)
    and coalesce(ledger.actor_model = $actor, true)
order by cells.cell_order
