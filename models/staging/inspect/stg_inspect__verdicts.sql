with scores as (
    select
        samples.trajectory_id,
        scores.*,
        calls.last_call_number,
        max(scores.n_calls_before) over run as last_scored_after,
        lag(scores.logged_value) over (run order by scores.position) as previous_value
    from {{ ref('stg_inspect__scores') }} as scores
    inner join {{ ref('stg_inspect__samples') }} as samples
        on scores.source_file = samples.source_file and scores.record_number = samples.record_number
    inner join {{ ref('stg_inspect__logs') }} as logs on scores.source_file = logs.source_file
    left join {{ ref('stg_inspect__calls') }} as calls
        on scores.source_file = calls.source_file and scores.record_number = calls.record_number
    where
        samples.set_aside_reason is null
        and (scores.logged_value is not null or not scores.is_final)
        and case
            -- No sample lived to be scored, so nothing says which scorer counts.
            when logs.scorer is null then false
            when scores.scorer is not null then scores.score_name = logs.score_name
            -- Older logs do not name the scorer in mid-run, but call each of them in turn.
            else
                scores.score_key is not distinct from logs.score_key
                and scores.score_number % logs.n_scorers = logs.score_number
        end
    window run as (partition by samples.trajectory_id)
)

select
    trajectory_id,
    row_number() over (partition by trajectory_id order by position) - 1 as call_index,
    is_final,
    timestamp,
    answer as candidate_raw,
    verdict,
    case when verdict is null then logged_value end as unreadable_verdict,
    explanation as evaluator_raw
from scores
-- A final score that repeats the last verdict, with no work in between, is no further attempt.
where not coalesce(
    is_final and logged_value = previous_value
    and last_scored_after >= coalesce(last_call_number, 0),
    false
)
