{% set pair = 'collection, vs_collection, actor_model' %}

with shared as (
    select
        x.collection,
        y.collection as vs_collection,
        x.actor_model,
        x.alpha as x_alpha,
        y.alpha as y_alpha,
        abs(x.alpha - y.alpha) as difference,
        x.modal_answer != y.modal_answer as answer_changed
    from {{ ref('int_debate_drift_questions') }} as x
    inner join {{ ref('int_debate_drift_questions') }} as y
        on
            x.actor_model = y.actor_model
            and x.problem_uid = y.problem_uid
            and x.collection < y.collection
),

ranked as (
    select
        {% for side in ['x', 'y'] %}
            case
                when difference is not null
                    then {{ centred_rank(side ~ '_alpha', pair ~ ', difference is null') }}
            end as {{ side }}_rank,
        {% endfor %}
        *
    from shared
)

select
    {{ pair }},
    count(*) as n_shared_questions,
    count(difference) as n_with_alpha,
    {{ rank_correlation('x_rank', 'y_rank') }} as rho,
    {{ debate_mean('difference') }} as mean_abs_difference,
    max(difference) as max_abs_difference,
    count(*) filter (where answer_changed) as n_changed_answers
from ranked
group by {{ pair }}
order by {{ pair }}
