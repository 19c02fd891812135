{{ config(materialized='ephemeral') }}

{{ calls_of_runs(
    'model_calls', ref('stg_translated__parsed_model_calls'), ref('stg_translated__parts')
) }}
