{{ config(materialized='ephemeral') }}

with debates as (
    select
        debates.*,
        outcomes.initial_right,
        outcomes.final_right,
        outcomes.final_majority,
        outcomes.endpoint_round,
        outcomes.transition is not null
        or (debates.basis = 'baseline' and outcomes.final_right is not null) as is_scored
    from {{ ref('stg_debate__debates') }} as debates
    inner join {{ ref('stg_debate__outcomes') }} as outcomes
        on debates.trajectory_id = outcomes.trajectory_id
    where outcomes.is_chosen
)

select
    trajectory_id,
    'debate' as source_format,
    source_file,
    source_line,
    collection,
    benchmark_id,
    actor_model,
    actor_model_full,
    arm,
    problem_uid,
    replicate,
    domain,
    is_scored as judged,
    is_scored as graded,
    case when is_scored then cast(final_right as bigint) end as grade,
    unreadable_grade,
    case
        when error is not null then 'runtime_error'
        when unreadable_grade is not null then 'unreadable_grade'
        when correct_label is null then 'no_correct_label'
        else 'no_vote_logged'
    end as attrition_cause,
    basis != 'baseline' as first_pass_logged,
    case when is_scored then cast(initial_right as bigint) end as first_pass_correct,
    false as pass_ends_run,
    false as answers_are_boxed,
    basis = 'answers' as messages_logged,
    false as verdicts_logged,
    false as events_logged,
    -- The held answer is audited against a submitted one, and a debate submits none.
    false as answers_logged,
    final_majority as final_answer_held,
    error,
    endpoint_round as rounds_used,
    cost_usd,
    logged_at as ended_at,
    unreadable_time
from debates
