with logged as (
    select
        *,
        coalesce(cached_input_tokens, 0) + coalesce(cache_write_tokens, 0) as cached,
        coalesce(reasoning_tokens, 0) as reasoning,
        total_tokens - input_tokens - output_tokens as rest
    from {{ ref('int_staged_model_calls') }}
),

-- Providers differ on whether the input includes cached tokens, and the output reasoning. What the
-- total holds beyond the two gives it away, and so does a part that is larger than its whole.
calls as (
    select
        *,
        input_tokens + case
            when cached > input_tokens or rest in (cached, cached + reasoning) then cached
            when rest in (0, reasoning, -reasoning) then 0
            when is_cache_apart then cached
            else 0
        end as whole_input,
        output_tokens + case
            when reasoning > output_tokens then reasoning
            when rest in (reasoning, reasoning + cached) and rest != cached then reasoning
            when rest = -reasoning and output_tokens >= 2 * reasoning then -reasoning
            else 0
        end as whole_output
    from logged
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
