{{ config(materialized='ephemeral') }}

select
    turns.trajectory_id,
    turns.message_index as call_index,
    turns.message_index,
    'agent_' || turns.seat as agent,
    debates.actor_model_full as model,
    turns.cost_usd
from {{ ref('stg_debate__answers') }} as turns
inner join {{ ref('stg_debate__debates') }} as debates
    on turns.trajectory_id = debates.trajectory_id
