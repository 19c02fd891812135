{{ config(materialized='ephemeral') }}

with runs as (
    select
        *,
        cast(abs(value - 1) <= 1e-6 as bigint) as grade
    from {{ ref('stg_tau2__simulations') }}
    where set_aside_reason is null
)

select
    runs.trajectory_id,
    'tau2' as source_format,
    runs.source_file,
    runs.source_line,
    {{ cell_scope('runs') }},
    runs.actor_model_full,
    runs.problem_uid,
    {{ replicate_number('runs', 'runs.trial', 'runs.launch, runs.trial, runs.trajectory_id') }}
        as replicate,
    runs.run_id,
    runs.grade is not null as judged,
    runs.grade is not null as graded,
    runs.grade,
    case when runs.value is null then 'reward = ' || left(runs.logged_reward, 80) end
        as unreadable_grade,
    case
        when unreadable_grade is not null then 'unreadable_grade'
        when runs.value is null and ends_with(runs.ending, '_error') then runs.ending
        when runs.value is null then 'no_reward'
    end as attrition_cause,
    false as first_pass_logged,
    runs._lengths.messages is not null as messages_logged,
    runs.ending as stopping_condition,
    case
        when ends_with(runs.ending, '_error') then concat_ws(': ', runs.ending, runs.error_type)
    end as error,
    case
        when runs.ending in ('max_steps', 'too_many_errors', 'timeout', 'context_window_exceeded')
            then 'limit'
    end as failure_kind,
    runs.agent_usage.n_calls as actor_calls,
    runs.retries,
    {{ sum_of_counts('runs.agent_usage.input_tokens') }} as input_tokens,
    {{ sum_of_counts('runs.agent_usage.output_tokens') }} as output_tokens,
    {{ sum_of_counts('runs.user_usage.input_tokens') }} as other_input_tokens,
    {{ sum_of_counts('runs.user_usage.output_tokens') }} as other_output_tokens,
    {{ as_number('runs.agent_cost') }} as cost_usd,
    {{ as_number('runs.user_cost') }} as other_cost_usd,
    nullif(runs.duration, 0) as wall_time_s,
    {{ as_utc_timestamp('runs.start_time') }} as started_at,
    {{ as_utc_timestamp('runs.end_time') }} as ended_at,
    {{ unreadable_time('runs', ['start_time', 'end_time']) }} as unreadable_time,
    {{ fingerprint('runs.question') }} as problem_fingerprint
from runs
