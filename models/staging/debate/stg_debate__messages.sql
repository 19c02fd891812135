{{ config(materialized='ephemeral') }}

select
    * exclude (round_number, seat, answer, cost_usd),
    'agent_' || seat as role,
    'debating' as role_kind,
    round_number as outer_round
from {{ ref('stg_debate__turns') }}
