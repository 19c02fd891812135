with calls as (
    {{ with_whole_tokens(ref('int_staged_model_calls')) }}
)

select
    runs.trajectory_id,
    runs.collection,
    runs.benchmark_id,
    runs.actor_model,
    runs.arm,
    runs.cell_id,
    runs.problem_uid,
    calls.call_index,
    calls.message_index,
    calls.agent,
    coalesce(calls.party, 'team') as party,
    calls.model,
    -- Zeros are what a provider that reported no usage leaves, or a harness that had no price.
    case when calls.whole_input > 0 then calls.whole_input end as input_tokens,
    calls.cached_input_tokens,
    calls.cache_write_tokens,
    case
        when calls.whole_output > 0 then calls.whole_output
        when calls.whole_output = 0 and calls.whole_input > 0 and calls.has_text is not true then 0
    end as output_tokens,
    calls.reasoning_tokens,
    case when calls.cost_usd > 0 then calls.cost_usd end as cost_usd,
    calls.latency_s,
    coalesce(calls.is_unmetered, false) as is_unmetered
from calls
inner join {{ ref('int_runs') }} as runs on calls.trajectory_id = runs.trajectory_id
