{% set shape = {
    'outcome': 'bigint', 'logged_outcome': 'string', 'answer': 'string', 'feedback': 'string',
    'timestamp': 'string', 'latency_s': 'double',
} %}

with items as (
    {{ mapped_list_items(source('mapped', 'mapped_runs_verdicts'), shape, 'n_earlier_verdicts') }}
)

select
    items.trajectory_id,
    items.item_index as call_index,
    {{ as_utc_timestamp('items.logged.timestamp') }} as timestamp,
    items.logged.answer as candidate_raw,
    items.logged.outcome as verdict,
    case
        when items.logged.outcome is null then 'verdict = ' || left(items.logged.logged_outcome, 80)
    end as unreadable_verdict,
    items.logged.feedback as evaluator_raw,
    case when items.logged.outcome = 0 then items.logged.feedback end as hint,
    {{ as_number('items.logged.latency_s') }} as latency_s
from items

union all

-- Where a record is one attempt, its outcome is that attempt's verdict.
select
    records.trajectory_id,
    records.attempt_index as call_index,
    {{ as_utc_timestamp('details.ended_at') }} as timestamp,
    details.answer as candidate_raw,
    records.grade as verdict,
    records.unreadable_grade as unreadable_verdict,
    details.feedback as evaluator_raw,
    case when records.grade = 0 then details.feedback end as hint,
    null as latency_s
from {{ ref('stg_mapped__records') }} as records
left join {{ source('mapped', 'mapped_runs_details') }} as details
    using (source_file, record_number)
where records.maps_attempt and not records.is_score_only and records.set_aside_reason is null
