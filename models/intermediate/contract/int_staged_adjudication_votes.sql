{{ config(materialized='ephemeral') }}

select * from {{ ref('stg_roles__adjudication_votes') }}
where set_aside_reason is null
