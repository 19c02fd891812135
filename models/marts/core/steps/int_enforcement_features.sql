select
    runs.trajectory_id,
    count(events.trajectory_id) as n_enforcement_events,
    count(*) filter (where events.was_rejected) as n_rejections,
    count(*) filter (where events.was_rejected and events.is_boundary_violation)
        as n_boundary_rejections,
    count(*) filter (where events.was_regenerated) as n_regenerated
from {{ ref('int_runs') }} as runs
left join {{ ref('enforcement_events') }} as events on runs.trajectory_id = events.trajectory_id
where runs.events_logged
group by runs.trajectory_id
