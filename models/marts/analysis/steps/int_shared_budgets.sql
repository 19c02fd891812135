with budgets as (
    select
        cell_id,
        min(verdict_budget) as verdict_budget
    from {{ ref('trajectories') }}
    where verdict_budget is not null
    group by cell_id
)

select
    pairs.x_cell_id,
    pairs.y_cell_id,
    pairs.is_clustered,
    pairs.is_contrast,
    case
        when x.cell_id is not null and y.cell_id is not null
            then least(x.verdict_budget, y.verdict_budget)
    end as shared_budget
from {{ ref('int_compared_pairs') }} as pairs
left join budgets as x on pairs.x_cell_id = x.cell_id
left join budgets as y on pairs.y_cell_id = y.cell_id
