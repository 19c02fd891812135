select
    {{ contrast_scope('contrasts') }},
    contrasts.n_problems,
    contrasts.x_n_runs,
    contrasts.x_n_lost,
    contrasts.y_n_runs,
    contrasts.y_n_lost,
    {{ function('fisher_p') }}(
        contrasts.x_n_lost,
        contrasts.x_n_runs - contrasts.x_n_lost,
        contrasts.y_n_lost,
        contrasts.y_n_runs - contrasts.y_n_lost
    ) as p,
    contrasts.delta,
    contrasts.delta_worst_case,
    contrasts.delta_best_case,
    contrasts.x_cell_id,
    contrasts.y_cell_id,
    contrasts.contrast_order
from {{ ref('int_audited_contrasts') }} as contrasts
order by contrasts.contrast_order
