select
    trajectory_id,
    score_name,
    value
from {{ ref('int_staged_scores') }}
where
    -- A larger value stands in for infinity, and its square would overflow.
    abs(value) < 1e100
    and value between coalesce(range_low, value) and coalesce(range_high, value)
