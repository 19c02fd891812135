-- How often does a team resubmit the very answer that just failed?
-- depends_on: {{ ref('evaluator_calls') }}
with submissions as (
    select
        *,
        lag(verdict) over run as previous_verdict,
        candidate_normalized = lag(candidate_normalized) over run as is_unchanged
    from evaluator_calls
    window run as (partition by trajectory_id order by call_index)
)

-- No interval is given, because the submissions of one run are not independent.
select
    collection,
    benchmark_id,
    actor_model,
    arm,
    count(*) filter (where is_unchanged) as n_unchanged,
    count(*) as n_resubmissions,
    n_unchanged / n_resubmissions as unchanged_rate
from submissions
where previous_verdict = 0 and is_unchanged is not null
group by collection, benchmark_id, actor_model, arm
order by collection, benchmark_id, actor_model, arm
