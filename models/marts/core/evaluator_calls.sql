select
    runs.trajectory_id,
    runs.trajectory_key,
    runs.collection,
    runs.benchmark_id,
    runs.actor_model,
    runs.arm,
    runs.cell_id,
    runs.problem_uid,
    calls.call_index,
    calls.call_index = 0 as is_first_pass,
    calls.timestamp,
    calls.candidate_raw,
    {{ normalize_answer('calls.candidate_raw') }} as candidate_normalized,
    calls.verdict,
    calls.evaluator_raw,
    -- A gold answer of one character would turn up in most hints by chance.
    case
        when length(runs.gold_normalized) > 1 and calls.hint is not null
            then contains(coalesce({{ normalize_answer('calls.hint') }}, ''), runs.gold_normalized)
    end as hint_leaks_gold,
    calls.latency_s,
    calls.finish_reason
from {{ ref('int_staged_evaluator_calls') }} as calls
inner join {{ ref('int_runs') }} as runs on calls.trajectory_id = runs.trajectory_id
