with messages as (
    select
        trajectory_id,
        count(*) as n_messages,
        count(chars_per_sec) as n_timed,
        count(*) filter (where is_slow) as n_slow,
        bool_or(feedback_in_prompt) as feedback_in_prompt
    from {{ ref('messages') }}
    group by trajectory_id
),

reviews as (
    select
        trajectory_id,
        message_index,
        route,
        approved,
        lag(approved) over in_order as follows_approval,
        bool_or(approved) over (in_order rows between unbounded preceding and 1 preceding)
            as after_first_approval
    from {{ ref('messages') }}
    where approved is not null
    window in_order as (partition by trajectory_id order by message_index)
),

gates as (
    select
        trajectory_id,
        min_by(route, message_index) as reviewer_first_route,
        min_by(approved, message_index) as first_review_approved,
        count(*) filter (where approved) as n_approvals,
        count(*) filter (where not approved) as n_declines,
        count(*) filter (where follows_approval) as n_fail_cycle_reviews,
        count(*) filter (where follows_approval and approved) as n_fail_cycle_approvals,
        count(*) filter (where after_first_approval and not follows_approval)
            as n_free_cycle_reviews,
        count(*) filter (where after_first_approval and not follows_approval and approved)
            as n_free_cycle_approvals
    from reviews
    group by trajectory_id
)

select
    runs.trajectory_id,
    coalesce(messages.n_messages, 0) as n_role_messages,
    -- Messages that were never timed may or may not have been slow.
    case when coalesce(messages.n_timed > 0, true) then coalesce(messages.n_slow, 0) end
        as n_slow_messages,
    coalesce(messages.feedback_in_prompt, prompts.feedback_in_prompt) as feedback_in_prompt,
    messages.feedback_in_prompt is null and prompts.trajectory_id is not null as is_delivery_read,
    gates.reviewer_first_route,
    gates.first_review_approved,
    gates.n_approvals,
    gates.n_declines,
    gates.n_fail_cycle_reviews,
    gates.n_fail_cycle_approvals,
    gates.n_free_cycle_reviews,
    gates.n_free_cycle_approvals
from {{ ref('int_runs') }} as runs
left join messages on runs.trajectory_id = messages.trajectory_id
left join gates on runs.trajectory_id = gates.trajectory_id
left join {{ ref('int_read_deliveries') }} as prompts on runs.trajectory_id = prompts.trajectory_id
where runs.messages_logged
