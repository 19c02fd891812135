{{ config(materialized='ephemeral') }}

select
    cast(null as string) as trajectory_id,
    cast(null as bigint) as call_index,
    cast(null as bigint) as message_index,
    cast(null as bigint) as result_message_index,
    cast(null as string) as agent,
    cast(null as string) as tool,
    cast(null as string) as arguments,
    cast(null as boolean) as is_error,
    cast(null as double) as latency_s
where false
{{ union_formats('tool_calls') }}
