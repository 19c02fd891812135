{{ config(materialized='ephemeral') }}

select * exclude (is_final) from {{ ref('stg_inspect__verdicts') }}
