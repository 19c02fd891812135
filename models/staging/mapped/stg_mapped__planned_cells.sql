{{ config(materialized='ephemeral') }}

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    {{ total('n_planned') }} as n_planned,
    plan_file,
    false as is_binding
from {{ ref('stg_mapped__planned_runs') }}
group by collection, benchmark_id, actor_model, arm, plan_file
