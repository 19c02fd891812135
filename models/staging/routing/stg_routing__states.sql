{% set shape = {
    'decision_id': 'string', 'observation': 'string', 'valid_actions': 'string',
    'router_visible_private_reference': 'string',
} %}

with lines as (
    {{ routing_records('routing_states', shape) }}
),

states as (
    select
        lines.*,
        {{ json_or_null('lines.logged.observation') }} as observation
    from lines
)

select
    attempts.trajectory_id,
    states.source_file,
    states.source_line,
    states.logged.decision_id,
    states.logged.observation is not null as view_logged,
    case
        when {{ routing_names_private('states.logged.observation') }}
            then 'the observation names a private file'
        when {{ as_flag('states.logged.router_visible_private_reference') }}
            then 'the private reference is marked visible'
        when
            states.logged.valid_actions is not null
            or json_exists(states.observation, '$.valid_actions')
            or json_exists(states.observation, '$.private_labels')
            then 'the state holds labels'
    end as leak
from states
inner join {{ ref('stg_routing__attempts') }} as attempts on states.attempt_id = attempts.attempt_id
where attempts.set_aside_reason is null
