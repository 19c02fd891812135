-- A run's total is never less than its team's logged calls, but for the cached and reasoning tokens
-- that a tool's own total may leave out, and for rounding.
with calls as (
    select
        trajectory_id,
        sum(input_tokens - coalesce(cached_input_tokens, 0) - coalesce(cache_write_tokens, 0))
            as input_tokens,
        sum(output_tokens - coalesce(reasoning_tokens, 0)) as output_tokens,
        sum(cost_usd) as cost_usd
    from {{ ref('model_calls') }}
    where party = 'team'
    group by trajectory_id
)

select runs.trajectory_id
from {{ ref('trajectories') }} as runs
inner join calls on runs.trajectory_id = calls.trajectory_id
where
    runs.input_tokens < 0.98 * calls.input_tokens
    or runs.output_tokens < 0.98 * calls.output_tokens
    or runs.cost_usd < 0.98 * calls.cost_usd - 1e-9
