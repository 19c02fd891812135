with ungraded as (
    select
        trajectory_id,
        collection,
        benchmark_id,
        actor_model,
        arm,
        case when judged then 'judged_ungraded' else 'unjudged' end as stage,
        attrition_cause as cause
    from {{ ref('trajectories') }}
    where attrition
),

-- Runs known only from records that were set aside, such as an outage that was never retried.
never_completed as (
    select
        fates.trajectory_id,
        fates.collection,
        fates.benchmark_id,
        fates.actor_model,
        fates.arm,
        'never_completed' as stage,
        min(fates.set_aside_reason) as cause
    from {{ ref('int_staged_record_fates') }} as fates
    left join {{ ref('trajectories') }} as trajectories
        on fates.trajectory_id = trajectories.trajectory_id
    where fates.trajectory_id is not null and trajectories.trajectory_id is null
    group by fates.trajectory_id, fates.collection, fates.benchmark_id, fates.actor_model, fates.arm
),

lost_runs as (
    select * from ungraded
    union all
    select * from never_completed
)

select
    lost_runs.collection,
    lost_runs.benchmark_id,
    lost_runs.actor_model,
    lost_runs.arm,
    lost_runs.stage,
    lost_runs.cause,
    count(*) as n_runs,
    coalesce(min(cell_summary.n), 0) as n_logged,
    {{ cell_key('lost_runs') }} as cell_id
from lost_runs
left join {{ ref('cell_summary') }} as cell_summary
    using (collection, benchmark_id, actor_model, arm)
group by all
order by all
