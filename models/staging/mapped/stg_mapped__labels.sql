{{ config(materialized='ephemeral') }}

select
    records.trajectory_id,
    labels.kind,
    labels.name,
    labels.value
from {{ source('mapped', 'mapped_runs_labels') }} as labels
inner join {{ ref('stg_mapped__records') }} as records using (source_file, record_number)
where records.is_last_attempt
