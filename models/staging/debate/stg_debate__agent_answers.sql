{{ config(materialized='ephemeral') }}

select
    trajectory_id,
    'agent_' || seat as agent,
    seat,
    round_number,
    answer,
    message_index
from {{ ref('stg_debate__answers') }}
