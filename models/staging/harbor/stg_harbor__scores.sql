with trials as (
    select * from {{ ref('stg_harbor__trials') }}
    where set_aside_reason is null
),

listed as (
    select
        trajectory_id,
        benchmark_id,
        unnest(rewards) as reward
    from trials
    -- Harbor voids a reward that follows a fault of the API, the sandbox or the verifier.
    where coalesce(is_reward_valid, true)
),

rewards as (
    select
        listed.trajectory_id,
        listed.benchmark_id,
        listed.reward.name as score_name,
        listed.reward.name = {{ setting('harbor_reward', 'string') }} as is_named,
        listed.reward.value as logged_value,
        {{ as_score('listed.reward.value') }} as value
    from listed
),

names as (
    select
        benchmark_id,
        score_name,
        row_number() over (
            partition by benchmark_id
            order by is_named desc, score_name = 'reward' desc, score_name asc
        ) as score_order,
        -- Among several rewards none is taken for the pass, nor one on another scale than 0 to 1.
        score_order = 1
        and (is_named or score_name = 'reward' or count(*) over (partition by benchmark_id) = 1)
        and coalesce(max(value) <= 1, true) as decides_pass
    from rewards
    group by benchmark_id, score_name, is_named
)

select
    trials.trajectory_id,
    names.score_name,
    names.score_order,
    rewards.value,
    case when rewards.value is null then rewards.logged_value end as unreadable_value,
    names.decides_pass
from trials
inner join names on trials.benchmark_id = names.benchmark_id
left join rewards
    on trials.trajectory_id = rewards.trajectory_id and names.score_name = rewards.score_name
