with pairs as (
    select
        runs.cell_id,
        handoffs.from_agent,
        handoffs.to_agent,
        {{ total('handoffs.n_handoffs') }} as n_handoffs,
        count(*) as n_runs
    from {{ ref('int_run_handoffs') }} as handoffs
    inner join {{ ref('trajectories') }} as runs on handoffs.trajectory_id = runs.trajectory_id
    group by runs.cell_id, handoffs.from_agent, handoffs.to_agent
)

select
    {{ cell_scope('cells') }},
    pairs.cell_id,
    pairs.from_agent,
    pairs.to_agent,
    pairs.n_handoffs,
    pairs.n_runs
from pairs
inner join {{ ref('int_cells') }} as cells on pairs.cell_id = cells.cell_id
order by cells.cell_order asc, pairs.n_handoffs desc, pairs.from_agent asc, pairs.to_agent asc
