{{ config(materialized='ephemeral') }}

select
    records.trajectory_id,
    cast(records.n_earlier_tool_calls + calls.position as bigint) as call_index,
    cast(records.n_earlier_messages + calls.message as bigint) as message_index,
    cast(records.n_earlier_messages + calls.result_message as bigint) as result_message_index,
    calls.* exclude (source_file, record_number, position, message, result_message)  -- noqa: RF02
from {{ ref('stg_mapped__parsed_tool_calls') }} as calls
inner join {{ ref('stg_mapped__records') }} as records
    on calls.source_file = records.source_file and calls.record_number = records.record_number
where records.set_aside_reason is null
