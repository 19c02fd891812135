{{ config(materialized='ephemeral') }}

select * exclude (gold) from {{ ref('stg_mapped__answers') }}
