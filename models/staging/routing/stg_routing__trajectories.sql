{{ config(materialized='ephemeral') }}

with steps as (
    select
        trajectory_id,
        count(*) as n_decisions,
        count(*) filter (where spends_call) as n_calls
    from {{ ref('stg_routing__steps') }}
    group by trajectory_id
)

select
    episodes.trajectory_id,
    'routing' as source_format,
    episodes.source_file,
    episodes.source_line,
    episodes.collection,
    episodes.benchmark_id,
    episodes.actor_model,
    episodes.executor as actor_model_full,
    episodes.arm,
    {{ problem_id('episodes.packet_id') }} as problem_uid,
    0 as replicate,
    episodes.benchmark_id as domain,
    episodes.run_id,
    episodes.trusted_passed is not null as judged,
    episodes.trusted_passed is not null as graded,
    cast(episodes.trusted_passed as bigint) as grade,
    case
        when episodes.attrition_cause = 'unreadable_grade'
            then 'trusted result: ' || episodes.trusted_result
    end as unreadable_grade,
    episodes.attrition_cause,
    false as first_pass_logged,
    false as pass_ends_run,
    false as answers_are_boxed,
    episodes.source_kind = 'run_folder' as messages_logged,
    false as verdicts_logged,
    true as events_logged,
    false as answers_logged,
    episodes.terminal_reason as stopping_condition,
    case when episodes.terminal_reason = 'ROUTER_SERVICE_ERROR' then 'router_error' end
        as hard_failure,
    episodes.terminal_reason = 'ROUTER_SERVICE_ERROR' as failed_hard,
    case when not episodes.is_damaged then coalesce(steps.n_decisions, 0) end as rounds_used,
    case when not episodes.is_damaged then coalesce(steps.n_calls, 0) end as actor_calls,
    -- A router's calls are logged in part or not at all, and the executor's would pass for all.
    true as lacks_calls,
    episodes.max_calls as call_budget
from {{ ref('stg_routing__attempts') }} as episodes
left join steps on episodes.trajectory_id = steps.trajectory_id
where episodes.set_aside_reason is null
