{{ config(materialized='ephemeral') }}

{{ calls_of_runs(
    'tool_calls', ref('stg_translated__parsed_tool_calls'), ref('stg_translated__parts')
) }}

union all by name

select * rename (item_index as call_index)
from ({{ run_items('tool_calls', {
    'message_index': 'bigint', 'result_message_index': 'bigint', 'agent': 'string',
    'tool': 'string', 'arguments': 'string', 'is_error': 'boolean', 'latency_s': 'double',
}) }})
