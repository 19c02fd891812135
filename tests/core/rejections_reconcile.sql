with in_messages as (
    select
        trajectory_id,
        {{ count_true('rejected') }} as n_rejected
    from {{ ref('messages') }}
    group by trajectory_id
),

in_events as (
    select
        trajectory_id,
        count(*) filter (where was_rejected) as n_rejected
    from {{ ref('enforcement_events') }}
    group by trajectory_id
),

counts as (
    select
        runs.source_file,
        runs.source_line,
        runs.trajectory_key,
        runs.n_regeneration_rejects as in_trajectories,
        coalesce(in_events.n_rejected, 0) as in_enforcement_events,
        case when runs.n_role_messages = 0 then 0 else in_messages.n_rejected end as in_messages
    from {{ ref('trajectories') }} as runs
    left join in_messages on runs.trajectory_id = in_messages.trajectory_id
    left join in_events on runs.trajectory_id = in_events.trajectory_id
)

select *
from counts
where coalesce(in_trajectories, 0) != in_enforcement_events or in_trajectories != in_messages
