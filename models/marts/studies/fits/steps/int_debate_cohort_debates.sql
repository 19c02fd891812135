{% set outcome_columns = [
    'trajectory_id', 'transition', 'initial_right', 'init_unanimous', 'r1_majority_changed',
    'r1_has_majority', 'r1_n_flipped',
] %}

with study_cohorts as (
    select
        cohort,
        subject,
        reading,
        drops_no_majority
    from {{ ref('debate_published_replays') }}
    union distinct
    select
        'primary' as cohort,
        'primary' as subject,
        'round_3' as reading,
        false as drops_no_majority
),

-- Everything that is fitted looks at round 1, which a summary does not log.
own_debates as (
    select
        outcomes.*,
        runs.collection is not null as is_in_study_layout,
        min(outcomes.arm) over benchmark = max(outcomes.arm) over benchmark as is_only_arm
    from {{ ref('int_debates') }} as outcomes
    left join {{ ref('debate_runs') }} as runs using (collection, actor_model)
    where
        outcomes.is_chosen
        and outcomes.r1_majority_changed is not null
        and not coalesce(runs.is_recognised, false)
    window benchmark as (partition by outcomes.is_simulated, outcomes.benchmark_id)
),

members as (
    select
        cohorts.cohort,
        members.run,
        members.is_complete,
        {% for name in outcome_columns %}
            outcomes.{{ name }},
        {% endfor %}
        outcomes.is_usable or not cohorts.drops_no_majority as is_replayed
    from study_cohorts as cohorts
    inner join {{ ref('int_debate_release_members') }} as members
        on cohorts.subject = members.subject
    inner join {{ ref('int_debate_release_outcomes') }} as outcomes
        on members.collection = outcomes.collection and cohorts.reading = outcomes.reading
    -- One file grew after the paper's replay had read it.
    where
        not coalesce(
            cohorts.subject = '1255' and outcomes.record_number > members.n_rows_in_1255, false
        )

    union all

    select
        -- Arms are different protocols, so they are never pooled.
        concat_ws(
            '/',
            case when outcomes.is_simulated then 'simulated' else 'own' end,
            outcomes.benchmark_id,
            case
                when not (outcomes.is_in_study_layout or outcomes.is_only_arm) then outcomes.arm
            end
        ) as cohort,
        concat_ws(
            '/',
            outcomes.collection,
            case when not outcomes.is_in_study_layout then outcomes.actor_model end
        ) as run,
        true as is_complete,
        {% for name in outcome_columns %}
            outcomes.{{ name }},
        {% endfor %}
        coalesce(outcomes.has_initial_majority and outcomes.has_final_majority, true) as is_replayed
    from own_debates as outcomes
)

select
    members.*,
    regexp_replace(members.run, '^debate_traces_', '') as run_name,
    features.actor_model,
    features.problem_uid,
    features.endpoint_round,
    features.init_agree_frac,
    features.init_parsed_agree_frac,
    features.r1_agree_frac,
    features.r1_parsed_agree_frac,
    features.r1_unanimous,
    features.r2_majority_changed,
    features.r2_agree_frac,
    features.r3_majority_changed,
    features.r3_agree_frac,
    -- The multilevel model reads the initially right debates of models with at least 2 collapses.
    members.initial_right
    and count(*) filter (where members.transition = 'collapse') over (
        partition by members.cohort, features.actor_model
    ) >= 2 as is_modelled,
    scores.alpha_default,
    -- The folds of a cross-validation depend on this order.
    row_number() over (
        partition by members.cohort
        order by members.run, debates.source_file, debates.record_number, members.trajectory_id
    ) as position
from members
inner join {{ ref('debate_features') }} as features
    on members.trajectory_id = features.trajectory_id
left join {{ ref('stg_debate__debates') }} as debates
    on members.trajectory_id = debates.trajectory_id
left join {{ ref('debate_model_scores') }} as scores
    on
        case when members.cohort = 'primary' then 'published' else members.cohort end
        = scores.cohort
        and features.actor_model = scores.actor_model
where members.transition is not null
order by members.cohort, position
