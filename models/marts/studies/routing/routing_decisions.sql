with steps as (
    select
        *,
        dispatch_status != 'suppressed_by_budget' as is_primary,
        event_status != 'success' as is_failure,
        -- Suppression comes last, so the next decision is the next primary one, if there is any.
        lead(case when dispatch_status != 'suppressed_by_budget' then role end) over (
            partition by trajectory_id order by step
        ) as next_role
    from {{ ref('stg_routing__steps') }}
)

select
    steps.trajectory_id,
    episodes.collection,
    episodes.benchmark_id,
    episodes.actor_model,
    episodes.arm,
    episodes.packet_id as problem_uid,
    episodes.run_id,
    steps.step,
    steps.decision_id,
    steps.role,
    steps.role_kind,
    steps.writes_candidate,
    steps.budget_before,
    steps.dispatch_status,
    steps.is_primary,
    steps.spends_call,
    steps.event_status,
    steps.is_failure,
    steps.is_failed_execution,
    steps.check_passed,
    steps.next_role,
    case when steps.is_failure then steps.next_role = steps.role end as failure_repeated,
    steps.rejection_reasons,
    steps.infrastructure_failure,
    steps.state_changed,
    steps.state_before_hash,
    steps.state_after_hash,
    {{ as_number('steps.confidence') }} as confidence,
    steps.probabilities,
    {{ as_integer('steps.input_tokens') }} as router_input_tokens,
    {{ as_number('steps.latency_ms') }} as router_latency_ms,
    steps.n_responses as executor_responses,
    {{ as_integer('steps.executor_tokens') }} as executor_tokens,
    steps.executor_latency_ms,
    steps.n_tool_calls as tool_calls,
    {{ cell_key('episodes') }} as cell_id
from steps
inner join {{ ref('stg_routing__attempts') }} as episodes
    on steps.trajectory_id = episodes.trajectory_id and episodes.set_aside_reason is null
order by
    episodes.collection, episodes.benchmark_id, episodes.actor_model, episodes.arm,
    episodes.packet_id, steps.step
