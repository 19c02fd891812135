{{ config(materialized='ephemeral') }}

select
    turns.trajectory_id,
    turns.message_index,
    turns.role,
    case when turns.part = 'reply' then 'solving' end as role_kind,
    turns.agent,
    make_timestamp(turns.stamp_ns // 1000) as timestamp,
    {{ text_and_scans('items') }},
    items.logged.finish_reason
from {{ ref('stg_otel__scanned_messages') }} as items
inner join {{ ref('stg_otel__turns') }} as turns
    on
        items.source_file = turns.item.file
        and items.record_number = turns.item.record
        and items.position = turns.item.at
