{{ config(materialized='ephemeral') }}

{{ calls_of_runs('tool_calls', ref('stg_mapped__parsed_tool_calls'), ref('stg_mapped__holders')) }}
