{{ config(materialized='ephemeral') }}

-- A row of the results table shares the fate of the best-placed episode that it belongs to.
with table_attempts as (
    select
        table_key,
        min_by(attempt_id, coalesce(set_aside_reason, '') || attempt_id) as attempt_id
    from {{ ref('stg_routing__attempts') }}
    group by table_key
),

records as (
    select
        records.*,
        coalesce(records.attempt_id, table_attempts.attempt_id) as owner_id
    from {{ ref('stg_routing__records') }} as records
    left join table_attempts on records.table_key = table_attempts.table_key
)

select
    records.source_file,
    records.record_number,
    records.source_line,
    coalesce(records.set_aside_reason, attempts.set_aside_reason) as set_aside_reason,
    case
        when attempts.set_aside_reason is not null then 'the episode is at ' || attempts.kept_file
    end as detail,
    records.excerpt,
    attempts.trajectory_id,
    attempts.collection,
    attempts.benchmark_id,
    attempts.actor_model,
    attempts.arm
from records
left join {{ ref('stg_routing__attempts') }} as attempts on records.owner_id = attempts.attempt_id
