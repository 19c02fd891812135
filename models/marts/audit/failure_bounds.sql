select
    {{ pair_scope('pairs') }},
    pairs.cause,
    pairs.n_problems,
    pairs.x_n_runs,
    pairs.x_n_affected,
    pairs.y_n_runs,
    pairs.y_n_affected,
    pairs.p,
    pairs.measure,
    pairs.delta_as_scored as delta,
    pairs.delta_worst_case,
    pairs.delta_best_case,
    pairs.x_cell_id as cell_id,
    pairs.y_cell_id as vs_cell_id
from {{ ref('int_pair_failures') }} as pairs
order by all
