{{ config(materialized='ephemeral') }}

select
    source_file,
    record_number,
    source_line,
    reason as set_aside_reason,
    detail,
    excerpt
from {{ source('landing', 'set_aside') }}

union all

select
    source_file,
    record_number,
    source_line,
    set_aside_reason,
    null as detail,
    excerpt
from {{ ref('stg_landing__gold_answers') }}
