{{ config(materialized='ephemeral') }}

select
    trajectory_id,
    item_index as call_index,
    {{ as_utc_timestamp('timestamp') }} as timestamp,
    answer as candidate_raw,
    verdict,
    unreadable_verdict,
    explanation as evaluator_raw
from ({{ run_items('verdicts', {
    'timestamp': 'string', 'answer': 'string', 'verdict': 'bigint', 'unreadable_verdict': 'string',
    'explanation': 'string',
}) }})
