{{ config(materialized='ephemeral') }}

select
    trajectory_id,
    row_number() over (partition by trajectory_id order by round_number nulls last, seat) - 1
        as message_index,
    'agent_' || seat as role,
    'debating' as role_kind,
    round_number as outer_round,
    text,
    finish_reason
from {{ ref('stg_debate__answers') }}
