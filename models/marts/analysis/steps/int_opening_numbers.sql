{{ config(materialized='ephemeral') }}

select
    openings.trajectory_id,
    openings.message_index,
    openings.role_kind,
    len(scans.numbers) as n_numbers
from {{ ref('int_message_scans') }} as scans
inner join {{ ref('int_openings') }} as openings
    on scans.trajectory_id = openings.trajectory_id and scans.message_index = openings.message_index
where openings.role_kind in ('planning', 'solving') and scans.numbers is not null
