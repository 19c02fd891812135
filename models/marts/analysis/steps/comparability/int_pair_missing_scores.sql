with pairs as (
    select
        {{ pair_scope('pairs') }},
        pairs.x_cell_id,
        pairs.y_cell_id,
        pairs.x_name,
        pairs.y_name,
        losses.do_cells_differ,
        x.measure,
        x.measure_order,
        x.range_low,
        x.range_high,
        x.n_runs as x_n_runs,
        y.n_runs as y_n_runs,
        x.n_runs - x.n_measured as x_n_missing,
        y.n_runs - y.n_measured as y_n_missing
    from {{ ref('int_shared_problems') }} as pairs
    inner join {{ ref('measure_summary') }} as x on pairs.x_cell_id = x.cell_id
    inner join {{ ref('measure_summary') }} as y
        on pairs.y_cell_id = y.cell_id and x.measure = y.measure
    inner join {{ ref('int_benchmark_losses') }} as losses
        on pairs.benchmark_id = losses.benchmark_id and 'missing ' || x.measure = losses.cause
    -- A lesser score that an arm never has is that arm's own, and is compared with nothing.
    where x.measure_kind = 'score' and (x.is_primary or least(x.n_measured, y.n_measured) > 0)
)

select
    *,
    case when x_n_missing + y_n_missing > 0 then {{ sides_differ_p('n_missing') }} else 1 end as p,
    {{ falls_on_one_side('n_missing') }} as is_one_sided,
    {{ gap_between_sides('n_missing') }} as gap,
    case when gap > 0 then y_cell_id else x_cell_id end as affected_cell_id,
    case when gap > 0 then y_name else x_name end as affected_name
from pairs
