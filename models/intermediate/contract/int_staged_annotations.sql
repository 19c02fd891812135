{{ config(materialized='ephemeral') }}

with row_runs as (
    select
        annotations,
        dense_rank() over (order by source_file, record_number) as row_order,
        unnest(trajectory_ids) as trajectory_id
    from {{ ref('int_review_rows') }}
    where set_aside_reason is null
),

row_items as (
    select
        trajectory_id,
        cast(row_order as string) as origin,
        unnest(annotations) as item,
        1000000 * row_order + generate_subscripts(annotations, 1) as place
    from row_runs
)

select
    cast(null as string) as trajectory_id,
    cast(null as string) as name,
    cast(null as boolean) as is_found,
    cast(null as string) as label,
    cast(null as string) as logged_message,
    cast(null as bigint) as n_earlier_messages,
    cast(null as string) as agent,
    cast(null as string) as note,
    cast(null as string) as annotator,
    cast(null as string) as origin,
    cast(null as bigint) as place
where false
{{ union_formats('annotations') }}

union all by name

select
    trajectory_id,
    {{ annotation_columns('item') }},
    origin,
    place
from row_items
