{{ config(materialized='ephemeral') }}

with rates as (
    select
        {{ cell_scope('runs') }},
        scores.kind,
        scores.score_name,
        split_part(scores.score_name, ',', 1) as metric,
        bool_or(scores.decides_pass) as decides_pass,
        bool_or(scores.is_named) as is_named,
        bool_or(scores.is_best_of_several) as is_best_of_several,
        count(scores.value) filter (where scores.range_high = 1) as n_scored,
        count(*) filter (where scores.value = 1 and scores.range_high = 1) as n_passed,
        {{ message("{score_name} passes {n_passed of n_scored}") }} as account,
        {{ ratio('n_passed', 'n_scored') }} as rate
    from {{ ref('stg_translated__trajectories') }} as runs
    left join {{ ref('stg_translated__ranked_scores') }} as scores
        on runs.trajectory_id = scores.trajectory_id
    -- A launch of the harness that only predicts has no score at all.
    where scores.kind in ('metric', 'reward') or runs.source_format = 'lm_eval'
    group by {{ cell_scope('runs') }}, scores.kind, scores.score_name
),

choices as (
    select
        {{ cell_scope('rates') }},
        coalesce(min(rates.kind), 'metric') as kind,
        {{ name_some('case when rates.decides_pass then rates.score_name end') }} as chosen,
        {{ name_some('case when rates.n_scored > 0 then rates.account end', 4) }} as accounts,
        {{ name_some('case when rates.is_best_of_several then rates.metric end') }} as best_of,
        bool_or(rates.is_named and rates.decides_pass) as is_named,
        -- Then the filter, and not the model, is the likely cause of most failures.
        bool_or(
            others.n_passed >= 2 * rates.n_passed + {{ setting('attrition_gap_runs') }}
            and others.rate - rates.rate > {{ setting('smallest_effect') }}
            and not rates.is_named
        ) as is_too_strict,
        {{ setting('lm_eval_pass', 'string') }} = 'auto' as is_auto
    from rates
    left join rates as others
        on
            ({{ cell_scope('rates') }}, rates.metric) = ({{ cell_scope('others') }}, others.metric)
            and rates.decides_pass
    group by {{ cell_scope('rates') }}
)

{{ check(
    'choices', about='cell', name='lm_eval_pass', where="kind = 'metric'",
    status="case when chosen = '' then 'not_checkable' when is_too_strict then 'warn'
        else 'ok' end",
    summary=[
        ("chosen = ''", "No metric that is 0 or 1 for each document grades this eval as it does the
            others, so no accuracy is given."),
        ("chosen != ''", "A pass is {chosen}. Here {accounts}."),
    ],
    detail=[
        ("chosen = ''", "Any other metric is compared as a score."),
        ("best_of != ''", "The best of several tries ({best_of}) is a pass only if you name it."),
        ("is_too_strict", "Another filter finds far more right answers."),
    ],
    advice=[
        ("chosen != '' and is_auto", "Choose with the setting `lm_eval_pass`."),
        ("chosen != '' and not (is_auto or is_named)", "The setting `lm_eval_pass` names none of
            them."),
    ],
) }}
union all by name
{{ check(
    'choices', about='cell', name='harbor_no_pass', where="kind = 'reward' and chosen = ''",
    status="'not_checkable'",
    summary="No one reward from 0 to 1 says whether a trial passed, so the rewards are compared as
        scores.",
    advice=[("true", "Name one with the setting `harbor_reward`.")],
) }}
