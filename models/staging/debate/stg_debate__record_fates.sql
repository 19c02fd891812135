{{ config(materialized='ephemeral') }}

select cast(null as string) as source_file
where false
