{{ config(materialized='ephemeral') }}

-- A record that is part of no run describes a launch, unless its format could make nothing of it.
select
    records.source_file,
    records.record_number,
    records.source_line,
    case
        when contains(records.record, '"outline_of":"') then parts.set_aside_reason
        else 'no_problem_id'
    end as set_aside_reason,
    parts.detail,
    parts.excerpt,
    parts.trajectory_id,
    parts.source_format,
    {{ cell_scope('parts') }}
from {{ source('translated', 'translated_records') }} as records
left join {{ ref('stg_translated__parts') }} as parts
    on records.source_file = parts.source_file and records.record_number = parts.record_number
