{{ config(materialized='ephemeral') }}

-- Every call has its precondition checked, so those that pass are the rejections' denominator.
select
    trajectory_id,
    row_number() over (partition by trajectory_id order by step) - 1 as event_index,
    role,
    step as outer_round,
    not was_rejected as validation_ok,
    false as was_regenerated,
    case when was_rejected then 'precondition' end as violated_constraint,
    false as is_boundary_violation,
    rejection_reasons as validation_detail
from {{ ref('stg_routing__steps') }}
where spends_call
