with listed as (
    select
        job,
        plan_file,
        unnest(headlines) as headline
    from {{ ref('stg_harbor__jobs') }}
),

rewards as (
    select
        trials.setup_id,
        scores.score_name,
        min(scores.score_order) as score_order,
        bool_and(scores.decides_pass and coalesce(scores.value, 0) in (0, 1)) as is_pass
    from {{ ref('stg_harbor__scores') }} as scores
    inner join {{ ref('stg_harbor__trials') }} as trials
        on scores.trajectory_id = trials.trajectory_id and trials.set_aside_reason is null
    group by trials.setup_id, scores.score_name
),

-- With one reward the figure is called `mean`, and with several each has the reward's name.
headlines as (
    select
        {{ cell_scope('setups') }},
        listed.plan_file,
        setups.run_id,
        case when not rewards.is_pass then rewards.score_name end as score_name,
        -- Set-ups that differ only in their settings share one figure, which is that of neither.
        case
            when count(*) over (partition by listed.job, listed.headline) = 1
                then listed.headline.value
        end as value
    from listed
    inner join {{ ref('stg_harbor__setups') }} as setups
        on listed.job = setups.job and coalesce(listed.headline.key = setups.eval_key, true)
    inner join rewards
        on
            setups.setup_id = rewards.setup_id
            and listed.headline.name in (
                rewards.score_name, case when rewards.score_order = 1 then 'mean' end
            )
)

select
    headlines.* exclude (plan_file),  -- noqa: RF02
    plan_file as source_file,
    plans.n_planned as denominator
from headlines
left join {{ ref('stg_harbor__planned_cells') }} as plans
    using (collection, benchmark_id, actor_model, arm, plan_file)
