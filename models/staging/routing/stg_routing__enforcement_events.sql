{{ config(materialized='ephemeral') }}

select cast(null as string) as trajectory_id
where false
