{{ config(materialized='ephemeral') }}

select * exclude (is_total)
from ({{ calls_of_runs(
    'model_calls', ref('stg_translated__parsed_model_calls'), ref('stg_translated__parts')
) }})
where is_total is null
