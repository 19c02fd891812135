{% set plan_shape = {'plan': {'problems': 'bigint', 'repeats': 'bigint', 'file': 'string'}} %}
{% set row_shape = {
    'collection': 'string', 'benchmark': 'string', 'actor': 'string', 'arm': 'string',
    'problem': 'string', 'repeat': 'string',
} %}

with configs as (
    select {{ parse_json('record', plan_shape) }} as settings
    from {{ ref('stg_config__file') }}
),

plan_rows as (
    select {{ parse_json('record', row_shape) }} as planned
    from {{ source('mapped', 'mapped_plan') }}
),

renamed as (
    select distinct
        details.logged_collection,
        runs.collection
    from {{ source('mapped', 'mapped_runs_details') }} as details
    inner join {{ source('mapped', 'mapped_runs') }} as runs using (source_file, record_number)
    where details.logged_collection is not null
),

-- A plan that only counts its problems acts as one row that leaves everything open.
entries as (
    select
        coalesce(renamed.collection, plan_rows.planned.collection) as collection,
        plan_rows.planned.benchmark as benchmark_id,
        plan_rows.planned.actor,
        plan_rows.planned.arm,
        plan_rows.planned.problem as problem_uid,
        plan_rows.planned.repeat as repeat_label,
        coalesce(configs.settings.plan.problems, 1)
        * case when plan_rows.planned.repeat is null then configs.settings.plan.repeats else 1 end
            as n_planned,
        configs.settings.plan.problems as n_planned_problems,
        coalesce(configs.settings.plan.file, 'rolecall.yml') as plan_file
    from configs
    left join plan_rows on true
    left join renamed on plan_rows.planned.collection = renamed.logged_collection
    where configs.settings.plan.repeats is not null
),

logged_cells as (
    select distinct
        collection,
        benchmark_id,
        actor_model,
        actor_model_full,
        arm
    from {{ ref('stg_mapped__records') }}
    where problem_uid is not null
),

-- The arms that a collection has, and the declared arms of which nothing was logged anywhere.
arms as (
    select
        collection,
        arm
    from logged_cells
    union
    select
        logged_cells.collection,
        declared.arm
    from logged_cells
    cross join {{ ref('stg_config__arms') }} as declared
    where declared.arm not in (select known.arm from logged_cells as known)
),

grid as (
    select distinct
        logged_cells.collection,
        logged_cells.benchmark_id,
        logged_cells.actor_model,
        arms.arm
    from logged_cells
    inner join arms on logged_cells.collection = arms.collection
),

actors as (
    select
        actor_model_full,
        min(actor_model) as actor_model
    from logged_cells
    group by actor_model_full
)

-- What a row leaves open stands for every value that was logged.
select distinct
    coalesce(entries.collection, grid.collection) as collection,
    coalesce(entries.benchmark_id, grid.benchmark_id) as benchmark_id,
    coalesce(actors.actor_model, entries.actor, grid.actor_model) as actor_model,
    coalesce(entries.arm, grid.arm) as arm,
    entries.problem_uid,
    entries.repeat_label,
    entries.n_planned,
    entries.n_planned_problems,
    entries.plan_file
from entries
cross join grid
left join actors on entries.actor = actors.actor_model_full
