{{ config(materialized='ephemeral') }}

-- No latency: a call spans several responses and tool runs, of which the text is only the last.
select
    trajectory_id,
    row_number() over (partition by trajectory_id order by step) - 1 as message_index,
    role,
    role_kind,
    step as outer_round,
    raw_output as text,
    was_rejected as rejected,
    not was_rejected as validation_ok,
    case when was_rejected then 'precondition' end as violated_constraint
from {{ ref('stg_routing__steps') }}
where spends_call and source_kind = 'run_folder'
