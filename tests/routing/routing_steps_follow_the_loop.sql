with episodes as (
    {{ routing_whole_episodes() }}
),

steps as (
    select
        episodes.source_file,
        decisions.*,
        coalesce(episodes.max_calls, first_value(decisions.budget_before) over in_order)
            as max_calls,
        lead(decisions.step) over in_order is null as is_last
    from {{ ref('stg_routing__decisions') }} as decisions
    inner join episodes on decisions.trajectory_id = episodes.trajectory_id
    window in_order as (partition by decisions.trajectory_id order by decisions.step)
),

judged as (
    select
        source_file,
        decision_id,
        case
            when id_number is distinct from step - 1 then 'the ids have a gap or a repeat'
            when budget_before is distinct from max_calls - (step - 1)
                then 'the budget does not start at max_calls and fall by one'
            when role = 'STOP' and dispatch_status is distinct from 'stop_handled'
                then 'STOP was not handled'
            when role = 'STOP' then case when not is_last then 'steps follow STOP' end
            when budget_before <= 0 and dispatch_status is distinct from 'suppressed_by_budget'
                then 'a role was not suppressed at budget 0'
            when budget_before <= 0 then case when not is_last then 'steps follow suppression' end
            when coalesce(dispatch_status, '') not in ('dispatched', 'precondition_rejected')
                then 'a role with budget left was neither dispatched nor rejected'
        end as fault
    from steps
)

select * from judged
where fault is not null
