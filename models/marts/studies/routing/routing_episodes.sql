{% set counts = [
    'n_decisions', 'n_primary_decisions', 'n_suppressed', 'n_calls', 'n_dispatched',
    'n_precondition_rejections', 'n_no_change_calls', 'n_unknown_role_calls', 'n_failures',
] %}
{% set sequence_counts = [
    'n_failures_followed', 'n_failures_repeated', 'n_failed_executions_followed',
    'n_failed_executions_repeated',
] %}
{% set costs = {
    'executor_responses': 'n_responses', 'executor_tokens': 'tokens',
    'executor_latency_ms': 'latency_ms', 'tool_calls': 'n_tool_calls',
} %}

with executions as (
    select
        {% for name, column in costs.items() %}
            {{ sum_if_complete(column, 'double') }} as {{ name }},
        {% endfor %}
        trajectory_id
    from {{ ref('stg_routing__events') }}
    where kind = 'role_execution'
    group by trajectory_id
),

outages as (
    select distinct trajectory_id from {{ ref('stg_routing__events') }}
    where infrastructure_failure
),

episodes as (
    select
        episodes.*,
        -- The release keeps totals only; a run folder has them call by call.
        {% for name in costs %}
            case
                when episodes.source_kind != 'run_folder' then episodes.{{ name }}
                when episodes.is_damaged then null
                when executions.trajectory_id is null then 0
                else executions.{{ name }}
            end as total_{{ name }},
        {% endfor %}
        outages.trajectory_id is not null as had_outage
    from {{ ref('stg_routing__attempts') }} as episodes
    left join executions on episodes.trajectory_id = executions.trajectory_id
    left join outages on episodes.trajectory_id = outages.trajectory_id
    where episodes.set_aside_reason is null
)

select
    episodes.trajectory_id,
    episodes.collection,
    episodes.benchmark_id,
    episodes.actor_model,
    episodes.arm,
    {{ stable_key([
        'episodes.collection', 'episodes.benchmark_id', 'episodes.actor_model', 'episodes.arm'
    ]) }} as cell_id,
    episodes.packet_id as problem_uid,
    episodes.run_id,
    episodes.source_kind,
    episodes.source_file,
    episodes.is_simulated,
    episodes.max_calls,
    episodes.is_finished,
    episodes.is_damaged,
    episodes.attrition_cause,
    episodes.terminal_reason,
    episodes.public_passed,
    episodes.trusted_passed,
    case domains.headline
        when 'either' then episodes.public_passed or episodes.trusted_passed
        when 'both' then episodes.public_passed and episodes.trusted_passed
        when 'trusted' then episodes.trusted_passed
    end as headline_passed,
    episodes.stop_selected,
    episodes.terminal_contract_passed,
    coalesce(
        episodes.flagged_infrastructure
        or episodes.had_outage
        or episodes.terminal_reason = 'ROUTER_SERVICE_ERROR',
        false
    ) as infrastructure_failure,
    {% for name in counts %}
        coalesce(steps.{{ name }}, 0) as {{ name }},
    {% endfor %}
    -- With a line lost, what followed what is unknown.
    {% for name in sequence_counts %}
        case when not episodes.is_damaged then coalesce(steps.{{ name }}, 0) end as {{ name }},
    {% endfor %}
    case
        when not episodes.is_damaged and steps.n_unknown_role_calls = 0
            then coalesce(steps.first_evidence, steps.first_authoring) < steps.first_authoring
    end as evidence_before_authoring,
    case
        when not episodes.is_damaged and steps.n_unknown_role_calls = 0 and episodes.stop_selected
            then coalesce(steps.last_verification, 0) > coalesce(steps.last_candidate, 0)
    end as verified_before_stop,
    case when not episodes.is_damaged then {{ as_integer('steps.router_input_tokens') }} end
        as router_input_tokens,
    case when not episodes.is_damaged then steps.router_latency_ms end as router_latency_ms,
    {{ as_integer('episodes.total_executor_responses') }} as executor_responses,
    {{ as_integer('episodes.total_executor_tokens') }} as executor_tokens,
    episodes.total_executor_latency_ms as executor_latency_ms,
    {{ as_integer('episodes.total_tool_calls') }} as tool_calls
from episodes
left join {{ ref('int_routing_step_counts') }} as steps
    on episodes.trajectory_id = steps.trajectory_id
left join {{ ref('routing_domains') }} as domains
    on episodes.collection = domains.release and episodes.benchmark_id = domains.domain
order by
    episodes.collection, episodes.benchmark_id, episodes.actor_model, episodes.arm,
    episodes.packet_id
