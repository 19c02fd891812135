with counts as (
    select
        cell_id,
        count(*) as n,
        count(*) filter (where outcome = 'held') as n_held,
        count(*) filter (where outcome = 'lost') as n_lost,
        count(*) filter (where outcome = 'recovered') as n_recovered,
        count(*) filter (where outcome = 'unrecovered') as n_unrecovered,
        count(*) filter (where outcome = 'passed') as n_passed,
        count(*) filter (where outcome = 'failed') as n_failed,
        count(*) filter (where outcome = 'unjudged') as n_unjudged
    from {{ ref('trajectories') }}
    group by cell_id
)

select
    cells.collection,
    cells.benchmark_id,
    cells.actor_model,
    cells.arm,
    cells.cell_id,
    counts.n,
    counts.n_held,
    counts.n_lost,
    counts.n_recovered,
    counts.n_unrecovered,
    counts.n_passed,
    counts.n_failed,
    counts.n_unjudged
from {{ ref('int_cells') }} as cells
left join counts on cells.cell_id = counts.cell_id
order by cells.cell_order
