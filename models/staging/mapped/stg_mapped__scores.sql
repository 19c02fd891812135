select
    records.trajectory_id,
    scores.name as score_name,
    scores.position as score_order,
    -- Harnesses write a score of 0 for a run that they never graded.
    case when records.ungraded_cause is null then scores.value end as value,
    case when records.ungraded_cause is null then scores.unreadable end as unreadable_value,
    scores.range_low,
    scores.range_high,
    scores.lower_is_better,
    scores.decides_pass
from {{ source('mapped', 'mapped_runs_scores') }} as scores
inner join {{ ref('stg_mapped__records') }} as records using (source_file, record_number)
where records.is_last_attempt
