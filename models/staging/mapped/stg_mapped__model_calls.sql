{{ config(materialized='ephemeral') }}

{{ calls_of_runs(
    'model_calls', ref('stg_mapped__parsed_model_calls'), ref('stg_mapped__holders')
) }}
