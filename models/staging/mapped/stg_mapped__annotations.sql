{{ config(materialized='ephemeral') }}

with items as (
    select
        *,
        {{ parse_json('record', annotation_shape()) }} as logged
    from {{ source('mapped', 'mapped_runs_annotations') }}
)

select
    records.trajectory_id,
    {{ annotation_columns('items.logged') }},
    items.logged.origin,
    if(items.logged.is_of_run, 0, records.n_earlier_messages) as n_earlier_messages,
    cast(items.position + 1e9 * coalesce(records.attempt_index, 0) as bigint) as place
from items
inner join {{ ref('stg_mapped__holders') }} as records
    on items.source_file = records.source_file and items.record_number = records.record_number
-- A row about the whole run is joined to each of its attempts, and counts once.
where records.is_last_attempt or items.logged.is_of_run is not true
