{{ config(materialized='ephemeral') }}

{{ calls_of_runs(
    'tool_calls', ref('stg_translated__parsed_tool_calls'), ref('stg_translated__parts')
) }}
