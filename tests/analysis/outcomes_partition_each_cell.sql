{{ config(tags=['denominators']) }}

-- Every run has exactly one outcome, so the outcomes add up to the counts that rates divide by.
-- Returns the cells where they do not.
select
    cells.collection,
    cells.benchmark_id,
    cells.actor_model,
    cells.arm,
    cells.n,
    cells.n_judged,
    cells.n_first_pass_right,
    cells.n_first_pass_wrong,
    parts.n_held,
    parts.n_lost,
    parts.n_recovered,
    parts.n_unrecovered,
    parts.n_passed,
    parts.n_failed,
    parts.n_unjudged
from {{ ref('cell_summary') }} as cells
left join {{ ref('outcome_partition') }} as parts on cells.cell_id = parts.cell_id
where
    cells.n is distinct from
    parts.n_held + parts.n_lost + parts.n_recovered + parts.n_unrecovered
    + parts.n_passed + parts.n_failed + parts.n_unjudged
    or parts.n_held + parts.n_lost != coalesce(cells.n_first_pass_right, 0)
    or parts.n_recovered + parts.n_unrecovered != coalesce(cells.n_first_pass_wrong, 0)
    or parts.n_recovered != coalesce(cells.n_recovered, 0)
