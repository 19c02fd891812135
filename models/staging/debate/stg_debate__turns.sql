{{ config(materialized='ephemeral') }}

select
    {{ debate_id('records') }} as trajectory_id,
    items.position as message_index,
    items.logged.round_number,
    items.logged.seat,
    {{ debate_answer('items.logged.answer') }} as answer,
    items.logged.finish_reason,
    {{ as_number('items.logged.cost') }} as cost_usd,
    {{ text_and_scans('items') }}
from {{ ref('stg_debate__scanned_messages') }} as items
inner join {{ ref('stg_debate__records') }} as records
    on items.source_file = records.source_file and items.record_number = records.record_number
where records.set_aside_reason is null and records.kind = 'debate'
