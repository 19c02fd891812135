{{ config(materialized='ephemeral') }}

with kept as (
    select
        trajectory_id,
        source_file,
        source_line
    from {{ ref('stg_mapped__records') }}
    where is_last_attempt and has_rivals
)

select
    records.source_file,
    records.record_number,
    records.source_line,
    records.set_aside_reason,
    case
        when records.set_aside_reason is not null
            then 'the run is at ' || kept.source_file || ':' || kept.source_line
    end as detail,
    records.excerpt,
    case when records.problem_uid is not null then records.trajectory_id end as trajectory_id,
    records.collection,
    records.benchmark_id,
    records.actor_model,
    records.arm
from {{ ref('stg_mapped__records') }} as records
left join kept on records.trajectory_id = kept.trajectory_id

union all by name

select * from {{ ref('stg_mapped__side_rows') }}

union all by name

select
    source_file,
    record_number,
    source_line
from {{ source('mapped', 'mapped_plan') }}
