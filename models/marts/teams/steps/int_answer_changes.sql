with answers as not materialized (
    select * from {{ ref('agent_answers') }}
    where answer is not null and is_right is not null
),

steps as (
    select
        later.*,
        earlier.is_right as was_right,
        later.answer != earlier.answer as has_changed
    from answers as later
    inner join answers as earlier
        on
            later.trajectory_id = earlier.trajectory_id
            and later.agent = earlier.agent
            and later.round = earlier.round + 1
),

holders as (
    select
        trajectory_id,
        answer,
        round + 1 as next_round,
        list(agent) as agents
    from answers
    group by trajectory_id, round, answer
)

select
    steps.cell_id,
    steps.agent,
    steps.has_changed,
    steps.was_right,
    steps.is_right,
    case when steps.has_changed then list_sort(holders.agents) end as yielded_to,
    count(*) as n_steps
from steps
left join holders
    on
        steps.trajectory_id = holders.trajectory_id
        and steps.round = holders.next_round
        and steps.answer = holders.answer
group by all
