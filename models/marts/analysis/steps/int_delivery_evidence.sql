with counts as (
    select
        runs.cell_id,
        -- A run that ended on its first failing verdict had no prompt left to deliver it in.
        count(*) filter (
            where runs.first_pass_wrong and (runs.feedback_in_prompt or (
                not runs.feedback_in_prompt
                and (coalesce(runs.submissions > 1, true) or runs.history_only_prompts is not null)
            ))
        ) as n_flagged,
        count(*) filter (where runs.first_pass_wrong and runs.feedback_in_prompt) as n_delivered,
        bool_and(messages.is_delivery_read) filter (where runs.feedback_in_prompt is not null)
            as is_read,
        count(runs.history_only_prompts) as n_accounted,
        count(*) filter (where runs.history_only_prompts) as n_history_only,
        count(peers.trajectory_id) as n_debates,
        count(*) filter (where peers.n_delivered = 0) as n_unheard
    from {{ ref('trajectories') }} as runs
    left join {{ ref('int_message_features') }} as messages
        on runs.trajectory_id = messages.trajectory_id
    left join {{ ref('int_staged_peer_deliveries') }} as peers
        on runs.trajectory_id = peers.trajectory_id
    group by runs.cell_id
),

weighed as (
    select
        cells.*,
        case
            when counts.n_flagged > 0 then case when counts.is_read then 'text' else 'flag' end
            when counts.n_accounted > 0 then 'prompts'
            -- Peers are the only feedback that a debate has, if it is declared to have any.
            when counts.n_debates > 0 and cells.feedback_delivered then 'peers'
        end as evidence,
        case
            when counts.n_flagged > 0 then counts.n_flagged
            when evidence = 'peers' then counts.n_debates
            else counts.n_accounted
        end as n_runs,
        case
            when counts.n_flagged > 0 then counts.n_flagged - counts.n_delivered
            when evidence = 'peers' then counts.n_unheard
            else counts.n_history_only
        end as n_undelivered,
        bool_or(counts.n_delivered > 0) over (partition by cells.benchmark_id, cells.actor_model)
            as arrives_in_any_arm
    from {{ ref('int_cells') }} as cells
    inner join counts on cells.cell_id = counts.cell_id
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    cell_id,
    feedback_delivered as is_declared_delivered,
    evidence,
    n_runs,
    n_undelivered,
    case
        -- Feedback that no prompt quotes may have been summarised, in every arm alike.
        when evidence in ('text', 'peers')
            then case
                when n_undelivered < n_runs then true
                when feedback_delivered or arrives_in_any_arm then false
            end
        -- Prompt lengths can show that nothing was added to a prompt, but never what was.
        when n_undelivered > n_runs * {{ setting('max_undelivered_share') }} then false
        when evidence = 'flag' then true
    end as is_delivered
from weighed
