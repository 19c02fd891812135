{{ config(materialized='ephemeral') }}

with answers as (
    select
        trajectory_id,
        max(gold) as gold,
        -- A planner's or a reviewer's last word leaves the answer as it stood.
        coalesce(max(round_number) filter (where not abstains), max(round_number)) as n_rounds,
        min(agent) != max(agent) as has_several_agents,
        count(*) as n_answers
    from {{ ref('stg_mapped__answers') }}
    group by trajectory_id
)

select
    runs.trajectory_id,
    case
        when max(answers.n_answers) over (partition by runs.cell_id) = 1 then 'baseline'
        else 'answers'
    end as basis,
    case when runs.ungraded_cause is null then answers.gold end as gold,
    answers.n_rounds,
    -- The default endpoint is that of one study. Other debates end at their last round.
    {{ given_setting('debate_endpoint_round', 'bigint') }} as endpoint,
    runs.ungraded_cause is null as is_gradable,
    coalesce(golds.gold_grades = 'vote', false) as grades_run,
    coalesce(golds.gold_grades = 'answer', false) and answers.has_several_agents
    and not runs.maps_attempt and details.n_verdicts is null as grades_first_pass,
    not coalesce(details.takes_turns, false) as is_side_by_side
from {{ ref('stg_mapped__records') }} as runs
inner join {{ source('mapped', 'mapped_runs_details') }} as details
    using (source_file, record_number)
left join {{ ref('stg_mapped__golds') }} as golds using (source_file, record_number)
inner join answers on runs.trajectory_id = answers.trajectory_id
where runs.is_last_attempt
