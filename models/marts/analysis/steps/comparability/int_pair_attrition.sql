with tested as (
    select
        pairs.*,
        losses.do_cells_differ,
        losses.n_pairs,
        case when pairs.x_n_lost + pairs.y_n_lost > 0 then {{ sides_differ_p('n_lost') }} else 1 end
            as p
    from {{ ref('int_shared_problems') }} as pairs
    inner join {{ ref('int_benchmark_losses') }} as losses
        on pairs.benchmark_id = losses.benchmark_id and losses.cause = 'lost'
)

select
    {{ pair_scope('tested') }},
    {% for side in 'xy' %}
        tested.{{ side }}_cell_id,
        tested.{{ side }}_name,
        tested.{{ side }}_n_runs,
        tested.{{ side }}_n_lost,
    {% endfor %}
    tested.is_itemised,
    tested.n_problems,
    tested.p,
    tested.do_cells_differ,
    tested.delta,
    tested.y_final_score - tested.x_score_if_lost_passed as delta_worst_case,
    tested.y_score_if_lost_passed - tested.x_final_score as delta_best_case,
    {{ gap_between_sides('n_lost') }} as gap,
    case when gap > 0 then tested.y_cell_id else tested.x_cell_id end as affected_cell_id,
    {{ falls_on_one_side('n_lost') }} as is_one_sided
from tested
