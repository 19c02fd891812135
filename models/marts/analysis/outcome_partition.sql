with counts as (
    select
        cell_id,
        count(*) as n,
        {{ count_where("outcome = 'held'") }} as n_held,
        {{ count_where("outcome = 'lost'") }} as n_lost,
        {{ count_where("outcome = 'recovered'") }} as n_recovered,
        {{ count_where("outcome = 'unrecovered'") }} as n_unrecovered,
        {{ count_where("outcome = 'passed'") }} as n_passed,
        {{ count_where("outcome = 'failed'") }} as n_failed,
        {{ count_where("outcome = 'unjudged'") }} as n_unjudged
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
