{{ config(materialized='ephemeral') }}

{% set shape = {
    'ok': 'bigint', 'role': 'string', 'round': 'double', 'timestamp': 'string',
    'latency_s': 'double', 'violated_constraint': 'string', 'detail': 'string',
    'output': 'string', 'regenerated': 'bigint', 'boundary_violation': 'bigint',
} %}

with items as (
    {{ mapped_list_items(source('mapped', 'mapped_runs_events'), shape, 'n_earlier_events') }}
)

select
    items.trajectory_id,
    items.item_index as event_index,
    items.logged.role,
    coalesce({{ as_integer('items.logged.round') }}, items.attempt_index) as outer_round,
    {{ as_utc_timestamp('items.logged.timestamp') }} as timestamp,
    items.logged.ok = 1 as validation_ok,
    items.logged.regenerated = 1 as was_regenerated,
    items.logged.violated_constraint,
    items.logged.boundary_violation = 1 as is_boundary_violation,
    items.logged.detail as validation_detail,
    case when items.logged.ok = 0 then left(items.logged.output, 2000) end
        as rejected_output_truncated_2000chars,
    {{ as_number('items.logged.latency_s') }} as latency_s
from items
