{{ config(materialized='ephemeral') }}

select
    outcomes.trajectory_id,
    outcomes.basis != 'baseline' as has_first_pass,
    outcomes.final_right is not null
    and (outcomes.initial_right is not null or not has_first_pass) as is_graded,
    case when is_graded then cast(outcomes.initial_right as bigint) end as first_pass_correct,
    case when is_graded then cast(outcomes.final_right as bigint) end as grade,
    case when is_graded then outcomes.final_tie_credit end as tie_credit,
    outcomes.final_majority,
    outcomes.endpoint_round
from {{ ref('int_vote_outcomes') }} as outcomes
inner join {{ ref('int_staged_panels') }} as panels on outcomes.trajectory_id = panels.trajectory_id
where outcomes.is_chosen and panels.grades_run
union all by name
select
    outcomes.trajectory_id,
    true as has_first_pass,
    cast(outcomes.initial_right as bigint) as first_pass_correct
from {{ ref('int_vote_outcomes') }} as outcomes
inner join {{ ref('int_staged_panels') }} as panels on outcomes.trajectory_id = panels.trajectory_id
where
    outcomes.is_chosen
    and panels.grades_first_pass
    and outcomes.initial_right is not null
    and (outcomes.has_initial_majority or outcomes.initial_tie)
