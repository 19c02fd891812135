{{ config(materialized='ephemeral') }}

select
    records.trajectory_id,
    {{ total('counts.n_peer_replies') }} as n_peer_replies,
    {{ total('counts.n_delivered') }} as n_delivered
from {{ ref('stg_mapped__prompted_replies') }} as counts
inner join {{ ref('stg_mapped__holders') }} as records
    on counts.source_file = records.source_file and counts.record_number = records.record_number
group by records.trajectory_id
