{{ config(materialized='ephemeral') }}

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
    unreadable_grade,
    case
        when error is not null then 'runtime_error'
        when unreadable_grade is not null then 'unreadable_grade'
        when correct_label is null then 'no_correct_label'
        else 'no_vote_logged'
    end as attrition_cause,
    false as pass_ends_run,
    false as answers_are_boxed,
    basis = 'answers' as messages_logged,
    false as verdicts_logged,
    false as events_logged,
    -- The held answer is audited against a submitted one, and a debate submits none.
    false as answers_logged,
    error,
    cost_usd,
    -- Some early traces log only the first answers and the last.
    n_rounds is null as lacks_calls,
    logged_at as ended_at,
    unreadable_time
from {{ ref('stg_debate__debates') }}
