{{ config(materialized='ephemeral') }}

with unscored as (
    select source_file from {{ ref('stg_inspect__samples') }}
    where set_aside_reason = 'never_scored'
)

select
    logs.collection,
    logs.benchmark_id,
    logs.actor_model,
    logs.arm,
    max(logs.n_planned) as n_planned,
    max(logs.source_file) as plan_file,
    false as is_binding
from {{ ref('stg_inspect__logs') }} as logs
where logs.source_file not in (select unscored.source_file from unscored)
group by logs.collection, logs.benchmark_id, logs.actor_model, logs.arm, logs.eval_key
-- A cell's plan is the sum over its evals, so one unknown part leaves it unknown.
qualify bool_and(max(logs.n_planned) is not null) over (
    partition by logs.collection, logs.benchmark_id, logs.actor_model, logs.arm
)
