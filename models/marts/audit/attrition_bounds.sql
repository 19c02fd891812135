select
    {{ contrast_scope('pairs') }},
    pairs.n_problems,
    pairs.x_n_runs,
    pairs.x_n_lost,
    pairs.y_n_runs,
    pairs.y_n_lost,
    pairs.p,
    pairs.delta,
    pairs.delta_worst_case,
    pairs.delta_best_case,
    pairs.x_cell_id,
    pairs.y_cell_id,
    contrasts.contrast_order,
    pairs.vs_actor_model,
    pairs.x_cell_id as cell_id,
    pairs.y_cell_id as vs_cell_id
from {{ ref('int_pair_attrition') }} as pairs
left join {{ ref('int_compared_pairs') }} as contrasts
    on pairs.x_cell_id = contrasts.x_cell_id and pairs.y_cell_id = contrasts.y_cell_id
where pairs.is_itemised or pairs.x_n_lost + pairs.y_n_lost > 0
order by contrasts.contrast_order nulls last, {{ pair_scope('pairs') }}
