with counts as (
    select
        cell_id,
        -- A run that ended on its first failing verdict had no prompt left to deliver it in.
        count(*) filter (
            where first_pass_wrong and (feedback_in_prompt or (
                not feedback_in_prompt
                and (coalesce(submissions > 1, true) or history_only_prompts is not null)
            ))
        ) as n_flagged,
        count(*) filter (where first_pass_wrong and feedback_in_prompt) as n_delivered,
        count(history_only_prompts) as n_accounted,
        count(*) filter (where history_only_prompts) as n_history_only
    from {{ ref('trajectories') }}
    group by cell_id
),

evidence as (
    select
        cell_id,
        case when n_flagged > 0 then 'flag' when n_accounted > 0 then 'prompts' end as evidence,
        case when n_flagged > 0 then n_flagged else n_accounted end as n_runs,
        case when n_flagged > 0 then n_flagged - n_delivered else n_history_only end
            as n_undelivered
    from counts
)

select
    {{ cell_scope('cells') }},
    cells.cell_id,
    cells.feedback_delivered as is_declared_delivered,
    evidence.evidence,
    evidence.n_runs,
    evidence.n_undelivered,
    -- Prompt lengths can show that nothing was added to a prompt, but never what was.
    case
        when evidence.n_undelivered > evidence.n_runs * {{ setting('max_undelivered_share') }}
            then false
        when evidence.evidence = 'flag' then true
    end as is_delivered
from {{ ref('int_cells') }} as cells
inner join evidence on cells.cell_id = evidence.cell_id
