{{ config(materialized='ephemeral') }}

select * exclude (gold, abstains) from {{ ref('stg_mapped__answers') }}
