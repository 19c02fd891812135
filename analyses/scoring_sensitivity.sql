-- How far does each contrast move when ungraded runs are dropped?
-- depends_on: {{ ref('paired_contrasts') }}
select
    all_runs.benchmark_id,
    all_runs.actor_model,
    all_runs.collection,
    all_runs.arm,
    all_runs.vs_collection,
    all_runs.vs_arm,
    all_runs.n,
    all_runs.delta,
    graded.n as n_as_graded,
    graded.delta as delta_as_graded
from paired_contrasts as all_runs
inner join paired_contrasts as graded using (x_cell_id, y_cell_id)
where all_runs.outcome = 'final' and graded.outcome = 'asgraded' and graded.n < all_runs.n
order by abs(graded.delta - all_runs.delta) desc, all_runs.contrast_order
