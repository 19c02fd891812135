{{ config(materialized='ephemeral') }}

-- An eval that logged nothing is reported as such. Beside one that did, it is a false start.
with logs as (
    select * from {{ ref('stg_inspect__log_counts') }}
    where n_never_scored = 0
    qualify
        n_no_samples = 0 or shard is not null
        or sum(n_loaded) over (partition by collection, benchmark_id, actor_model, arm) = 0
),

parts as (
    select
        {{ cell_scope('logs') }},
        logs.eval_key,
        logs.shard,
        -- A log that died before its results does not know which runs were to be skipped.
        max(logs.n_planned + logs.n_stopped_early) - max(logs.n_stopped_early) as n_planned,
        max(logs.source_file) as plan_file
    from logs
    group by {{ cell_scope('logs') }}, logs.eval_key, logs.shard
)

select
    {{ cell_scope('parts') }},
    greatest(
        max(parts.n_planned),
        {{ total('case when parts.shard is not null then parts.n_planned end') }}
    ) as n_planned,
    max(parts.plan_file) as plan_file,
    false as is_binding
from parts
group by {{ cell_scope('parts') }}, parts.eval_key
-- A cell's plan is the sum over its evals, so one unknown part leaves it unknown.
qualify bool_and(max(parts.n_planned) is not null) over (partition by {{ cell_scope('parts') }})
