with contrasts as (
    select
        *,
        p < {{ setting('audit_alpha') }}
        or (
            abs({{ ratio('y_n_lost', 'y_n_runs') }} - {{ ratio('x_n_lost', 'x_n_runs') }})
            >= {{ setting('attrition_gap_share') }}
            and abs(y_n_lost - x_n_lost) >= {{ setting('attrition_gap_runs', 'bigint') }}
        ) as is_one_sided
    from {{ ref('attrition_bounds') }}
)

select
    {{ contrast_scope('contrasts') }},
    'one_sided_attrition' as check_name,
    case when contrasts.is_one_sided then 'warn' else 'ok' end as status,
    concat_ws(
        ' ',
        {{ message("Ungraded runs on shared problems: {y_n_lost of y_n_runs} in {vs_arm},
            {x_n_lost of x_n_runs} in {arm} (Fisher p = {p:p}).") }},
        case
            when contrasts.x_n_lost + contrasts.y_n_lost > 0
                then {{ message("Counting them as wrong, {vs_arm} less {arm} is {delta:points}
                    points; had they finished, it could be anything from {delta_worst_case:points}
                    (worst case) to {delta_best_case:points} (best case).") }}
        end,
        case
            when contrasts.is_one_sided
                then {{ message("The contrast mixes dying with being wrong. Report these bounds
                    with it, and look up the causes in `attrition_causes`.") }}
        end
    ) as message
from contrasts
