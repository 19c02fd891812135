{{ config(materialized='ephemeral') }}

{% set shape = {
    'row_id': 'string', 'fault': 'string', 'is_of_problem': 'boolean', 'excerpt': 'string',
} %}

with parsed as (
    select
        source_file,
        record_number,
        source_line,
        {{ parse_json('record', shape) }} as logged
    from {{ source('mapped', 'mapped_side_rows') }}
),

taken as (
    select distinct unnest(string_split(side_rows, ' ')) as row_id
    from {{ source('mapped', 'mapped_runs_details') }}
)

select
    parsed.source_file,
    parsed.record_number,
    parsed.source_line,
    case
        when parsed.logged.fault is not null then parsed.logged.fault
        -- A table of problems may well list more than were run. A row about a run implies the run.
        when taken.row_id is null
            then case when parsed.logged.is_of_problem then 'unused_row' else 'unmatched_row' end
    end as set_aside_reason,
    parsed.logged.excerpt
from parsed
left join taken on parsed.logged.row_id = taken.row_id
