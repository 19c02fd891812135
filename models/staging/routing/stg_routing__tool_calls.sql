{{ config(materialized='ephemeral') }}

with events as (
    select
        trajectory_id,
        step,
        role,
        message_index,
        generate_subscripts(tool_events, 1) as number,
        unnest(tool_events) as event
    from {{ ref('stg_routing__steps') }}
)

select
    events.trajectory_id,
    row_number() over (partition by events.trajectory_id order by events.step, events.number) - 1
        as call_index,
    events.message_index,
    events.role as agent,
    coalesce(events.event.tool_call.name, events.event.tool_result.tool_name) as tool,
    events.event.tool_call.arguments,
    events.event.tool_result.status != 'success' as is_error
from events
