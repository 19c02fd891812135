{{ config(materialized='ephemeral') }}

with runs as (
    select * from {{ ref('stg_tau2__simulations') }}
    where set_aside_reason is null
),

-- A task's reward is the product of the parts that its definition names.
parts as (
    select
        trajectory_id,
        unnest(parts) as part
    from runs
    where value is not null
)

select
    trajectory_id,
    'reward' as score_name,
    1 as score_order,
    value,
    case when value is null then logged_reward end as unreadable_value,
    true as decides_pass
from runs

union all by name

select
    parts.trajectory_id,
    'reward_' || lower(parts.part.name) as score_name,
    1 + dense_rank() over (order by parts.part.name) as score_order,
    {{ as_score('parts.part.value') }} as value,
    false as decides_pass
from parts
