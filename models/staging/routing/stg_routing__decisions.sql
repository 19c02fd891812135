{# A run folder nests these under `metadata`; the release lifts them to the top. #}
{% set metadata = {
    'confidence': 'double', 'probabilities': 'string', 'input_tokens': 'double',
    'latency_ms': 'double',
} %}
{% set shape = dict(
    metadata, metadata=metadata, decision_id='string', agent_id='string', role='string',
    budget_before='double', dispatch_status='string'
) %}

with steps as (
    {{ routing_steps('routing_decisions', 'decision_items') }}
),

parsed as (
    select
        trajectory_id,
        position,
        {{ parse_json('record', shape) }} as logged
    from steps
),

numbered as (
    select
        parsed.*,
        try_cast(regexp_replace(parsed.logged.decision_id, '^.*:dynamic-', '') as bigint)
            as id_number
    from parsed
)

select
    numbered.trajectory_id,
    row_number() over (
        partition by numbered.trajectory_id order by numbered.id_number, numbered.position
    ) as step,
    numbered.logged.decision_id,
    numbered.id_number,
    coalesce(numbered.logged.agent_id, numbered.logged.role) as role,
    {{ as_integer('numbered.logged.budget_before') }} as budget_before,
    {% for name in metadata %}
        coalesce(numbered.logged.metadata.{{ name }}, numbered.logged.{{ name }})
            as {{ name }},
    {% endfor %}
    numbered.logged.dispatch_status
from numbered
