{{ config(materialized='ephemeral') }}

select
    parts.trajectory_id,
    parts.n_earlier_messages + items.position as message_index,
    items.logged.role,
    case when items.logged.role = 'assistant' then 'solving' end as role_kind,
    items.logged.agent,
    {{ as_utc_timestamp('items.logged.timestamp') }} as timestamp,
    {{ text_and_scans('items') }},
    items.logged.finish_reason
from {{ ref('stg_translated__scanned_messages') }} as items
inner join {{ ref('stg_translated__parts') }} as parts
    on items.source_file = parts.source_file and items.record_number = parts.record_number
where parts.set_aside_reason is null
