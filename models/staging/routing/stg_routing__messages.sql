{{ config(materialized='ephemeral') }}

-- No latency: a call spans several responses and tool runs, of which the text is only the last.
select
    trajectory_id,
    message_index,
    role,
    role_kind,
    step as outer_round,
    raw_output as text,
    was_rejected as rejected,
    not was_rejected as validation_ok,
    case when was_rejected then 'precondition' end as violated_constraint
from {{ ref('stg_routing__steps') }}
where message_index is not null
