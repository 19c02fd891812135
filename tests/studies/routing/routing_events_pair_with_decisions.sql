with episodes as (
    {{ routing_whole_episodes() }}
),

events as (
    select
        trajectory_id,
        decision_id,
        min(role) as event_role,
        count(*) filter (where kind = 'role_execution') as n_executions,
        count(*) filter (where kind = 'action_rejected') as n_rejections
    from {{ ref('stg_routing__events') }}
    where kind != 'router_error'
    group by trajectory_id, decision_id
),

pairs as (
    select
        trajectory_id,
        decision_id,
        decisions.role,
        decisions.dispatch_status,
        events.event_role,
        coalesce(events.n_executions, 0) as n_executions,
        coalesce(events.n_rejections, 0) as n_rejections,
        decision_id = max(decision_id) over (partition by trajectory_id) as is_last
    from {{ ref('stg_routing__decisions') }} as decisions
    full join events using (trajectory_id, decision_id)
)

select
    episodes.source_file,
    pairs.decision_id,
    pairs.dispatch_status,
    pairs.n_executions,
    pairs.n_rejections,
    pairs.role,
    pairs.event_role
from pairs
inner join episodes on pairs.trajectory_id = episodes.trajectory_id
where
    -- A run that was cut off may have written one file of its last step and not the other.
    (episodes.is_finished or not pairs.is_last)
    and (
        pairs.dispatch_status is null
        or pairs.n_executions != cast(pairs.dispatch_status = 'dispatched' as bigint)
        or pairs.n_rejections != cast(pairs.dispatch_status = 'precondition_rejected' as bigint)
        or pairs.role != pairs.event_role
    )
