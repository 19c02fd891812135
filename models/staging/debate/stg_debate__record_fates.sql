{{ config(materialized='ephemeral') }}

with records as (
    select
        *,
        kind in ('debate', 'debate_features', 'debate_cross_benchmark', 'debate_pilot')
        and set_aside_reason is null as holds_debate
    from {{ ref('stg_debate__records') }}
)

select
    records.source_file,
    records.record_number,
    records.source_line,
    records.set_aside_reason,
    case when records.set_aside_reason = 'duplicate' then 'the row is at ' || records.kept_at end
        as detail,
    records.excerpt,
    case when records.holds_debate then {{ debate_id('records') }} end as trajectory_id,
    records.collection,
    records.benchmark_id,
    records.actor_model,
    case when records.holds_debate then 'debate' end as arm
from records
