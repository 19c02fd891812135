{{ config(materialized='ephemeral') }}

with items as (
    select
        *,
        {{ parse_json('record', trusted_grade_shape()) }} as logged
    from {{ source('mapped', 'mapped_runs_trusted_grades') }}
)

select
    records.trajectory_id,
    items.logged.score_name,
    items.logged.value,
    items.logged.logged as logged_value,
    items.logged.origin || items.logged.field as origin
from items
inner join {{ ref('stg_mapped__records') }} as records using (source_file, record_number)
where records.is_last_attempt
