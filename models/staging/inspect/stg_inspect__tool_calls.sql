{{ config(materialized='ephemeral') }}

select
    samples.trajectory_id,
    calls.position as call_index,
    calls.message as message_index,
    calls.result_message as result_message_index,
    calls.* exclude (source_file, record_number, position, message, result_message)  -- noqa: RF02
from {{ ref('stg_inspect__parsed_tool_calls') }} as calls
inner join {{ ref('stg_inspect__samples') }} as samples
    on calls.source_file = samples.source_file and calls.record_number = samples.record_number
where samples.set_aside_reason is null
