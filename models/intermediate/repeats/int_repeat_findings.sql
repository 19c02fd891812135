{{ config(materialized='ephemeral') }}

select cast(null as string) as collection
where false
