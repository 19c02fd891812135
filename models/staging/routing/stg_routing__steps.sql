{{ config(materialized='ephemeral') }}

-- By id, never by position: STOP has no event, and a router error has no decision.
with numbered_events as (
    select
        *,
        row_number() over (partition by trajectory_id, decision_id order by position) as copy_number
    from {{ ref('stg_routing__events') }}
),

events as (
    select * from numbered_events
    where copy_number = 1  -- A data test refuses a second event.
)

select
    decisions.*,
    attempts.source_kind,
    roles.role_kind,
    roles.writes_candidate,
    decisions.dispatch_status in ('dispatched', 'precondition_rejected') as spends_call,
    decisions.dispatch_status = 'precondition_rejected' as was_rejected,
    events.status as event_status,
    events.status in ('failed', coalesce(roles.failed_check_status, 'failed'))
        as is_failed_execution,
    events.state_changed,
    events.state_before_hash,
    events.state_after_hash,
    events.rejection_reasons,
    events.raw_output,
    events.check_passed,
    events.infrastructure_failure,
    case
        when spends_call and attempts.source_kind = 'run_folder'
            then row_number() over (
                partition by decisions.trajectory_id, spends_call order by decisions.step
            ) - 1
    end as message_index,
    events.responses,
    events.tool_events,
    events.n_responses,
    events.n_tool_calls,
    events.input_tokens as executor_input_tokens,
    events.output_tokens as executor_output_tokens,
    events.tokens as executor_tokens,
    events.latency_ms as executor_latency_ms
from {{ ref('stg_routing__decisions') }} as decisions
inner join {{ ref('stg_routing__attempts') }} as attempts
    on decisions.trajectory_id = attempts.trajectory_id and attempts.set_aside_reason is null
left join events
    on decisions.trajectory_id = events.trajectory_id and decisions.decision_id = events.decision_id
left join {{ ref('routing_roles') }} as roles
    on attempts.benchmark_id = roles.domain and decisions.role = roles.role
