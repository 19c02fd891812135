-- Agents that answer side by side in rounds hand nothing over.
with turns as (
    select
        trajectory_id,
        lag(agent) over (partition by trajectory_id order by message_index) as from_agent,
        agent as to_agent
    from {{ ref('messages') }}
    where agent is not null and role_kind is distinct from 'debating'
)

select
    trajectory_id,
    from_agent,
    to_agent,
    count(*) as n_handoffs
from turns
where from_agent != to_agent
group by trajectory_id, from_agent, to_agent
