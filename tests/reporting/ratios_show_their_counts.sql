{{ config(tags=['denominators']) }}

-- A rate is never shown without the two counts that give it.
-- Returns the figures that lack them, or that differ from their ratio.
select
    collection,
    benchmark_id,
    actor_model,
    arm,
    metric,
    numerator,
    denominator,
    value
from {{ ref('figures') }}
where
    value is not null
    and (denominator is not null or regexp_matches(metric, '_(rate|accuracy)$'))
    -- These hold means, and a user's score may be called `win_rate`.
    and mart not in ('measure_summary', 'comparisons')
    and not coalesce(abs(value - numerator / denominator) < 1e-9, false)
