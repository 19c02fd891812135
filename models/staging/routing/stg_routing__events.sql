{% set shape = {
    'kind': 'string', 'decision_id': 'string', 'agent_id': 'string', 'role': 'string',
    'status': 'string', 'event_status': 'string', 'semantic_delta': 'string',
    'state_before_hash': 'string', 'state_after_hash': 'string',
    'state_before': 'string', 'state_after': 'string', 'reasons': ['string'],
    'result': {
        'raw_output': 'string',
        'requests': [{'messages': 'string'}],
        'responses': [{'metadata': {
            'model': 'string', 'latency_ms': 'double',
            'usage': {
                'prompt_tokens': 'double', 'completion_tokens': 'double', 'total_tokens': 'double',
            },
        }}],
        'tool_events': [{
            'tool_call': {'name': 'string', 'arguments': 'string'},
            'tool_result': {
                'tool_name': 'string', 'status': 'string', 'output': {'passed': 'string'},
            },
        }],
    },
} %}
{% set blames_infrastructure =
    '"failure_origin":"(executor_service|tool_environment)"|"failure_kind":"environment"'
%}
{% set usage = 'responses.item.metadata.usage.' %}

with steps as (
    {{ routing_steps('routing_events', 'event_items') }}
),

parsed as (
    select
        trajectory_id,
        position,
        {{ parse_json('record', shape) }} as logged,
        regexp_matches(record, '{{ blames_infrastructure }}') as blames_infrastructure
    from steps
),

{% for name in ['requests', 'responses', 'tool_events'] %}
    {{ name }} as (
        select
            parsed.trajectory_id,
            parsed.position,
            unnest(parsed.logged.result.{{ name }}) as item
        from parsed
    ),
{% endfor %}

sent as (
    select
        requests.trajectory_id,
        requests.position,
        count(requests.item.messages) as n_requests,
        count(*) filter (where {{ routing_names_private('requests.item.messages') }})
            as n_leaking_requests
    from requests
    group by requests.trajectory_id, requests.position
),

received as (
    select
        responses.trajectory_id,
        responses.position,
        {{ sum_if_complete(usage ~ 'prompt_tokens', 'double') }} as input_tokens,
        {{ sum_if_complete(usage ~ 'completion_tokens', 'double') }} as output_tokens,
        {{ sum_if_complete(usage ~ 'total_tokens', 'double') }} as tokens,
        {{ sum_if_complete('responses.item.metadata.latency_ms', 'double') }} as latency_ms
    from responses
    group by responses.trajectory_id, responses.position
),

tools as (
    select
        tool_events.trajectory_id,
        tool_events.position,
        bool_or(tool_events.item.tool_result.status in ('tool_failure', 'timeout')) as broke,
        bool_and({{ as_flag('tool_events.item.tool_result.output.passed') }}) as check_passed
    from tool_events
    group by tool_events.trajectory_id, tool_events.position
),

reasons as (
    select
        parsed.trajectory_id,
        parsed.position,
        generate_subscripts(parsed.logged.reasons, 1) as reason_number,
        unnest(parsed.logged.reasons) as reason
    from parsed
),

explained as (
    select
        trajectory_id,
        position,
        string_agg(reason, '; ' order by reason_number) as rejection_reasons
    from reasons
    group by trajectory_id, position
),

events as (
    select
        parsed.*,
        coalesce(parsed.logged.status, parsed.logged.event_status) as status,
        len(parsed.logged.result.responses) as n_responses
    from parsed
    where coalesce(parsed.logged.event_status, '') != 'not_executed'
)

select
    trajectory_id,
    position,
    events.logged.decision_id,
    coalesce(
        events.logged.kind,
        case when events.status = 'ACTION_REJECTED' then 'action_rejected' else 'role_execution' end
    ) as kind,
    coalesce(events.logged.agent_id, events.logged.role) as role,
    events.status,
    case events.logged.semantic_delta
        when 'state_changed' then true when 'no_state_change' then false
    end as state_changed,
    coalesce(events.logged.state_before_hash, events.logged.state_before) as state_before_hash,
    coalesce(events.logged.state_after_hash, events.logged.state_after) as state_after_hash,
    explained.rejection_reasons,
    events.logged.result.raw_output,
    tools.check_passed,
    coalesce(
        events.logged.kind = 'router_error'
        or events.status in ('timeout', 'tool_failure', 'transport_error')
        or events.blames_infrastructure
        or tools.broke,
        false
    ) as infrastructure_failure,
    coalesce(sent.n_requests, 0) as n_requests,
    coalesce(sent.n_leaking_requests, 0) as n_leaking_requests,
    events.logged.result.responses,
    events.logged.result.tool_events,
    events.n_responses,
    -- A role whose only tool takes no arguments calls no model, and so costs nothing.
    {% for name in ['input_tokens', 'output_tokens', 'tokens', 'latency_ms'] %}
        case when events.n_responses = 0 then 0 else received.{{ name }} end
            as {{ name }},
    {% endfor %}
    len(events.logged.result.tool_events) as n_tool_calls
from events
left join sent using (trajectory_id, position)
left join received using (trajectory_id, position)
left join tools using (trajectory_id, position)
left join explained using (trajectory_id, position)
where events.status is not null or events.logged.kind is not null
