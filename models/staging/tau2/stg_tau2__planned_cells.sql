{{ config(materialized='ephemeral') }}

with listed as (
    select
        {{ cell_scope('launches') }},
        launches.plan_file,
        launches.seed,
        launches.n_trials,
        unnest(launches.tasks) as task
    from {{ ref('stg_tau2__launches') }} as launches
    where launches.n_trials is not null
),

-- A copy of a file plans nothing more, and a launch with another seed does.
tasks as (
    select
        {{ cell_scope('listed') }},
        min(listed.plan_file) as plan_file,
        max(listed.n_trials) as n_trials
    from listed
    group by {{ cell_scope('listed') }}, listed.seed, listed.task.id
)

select
    {{ cell_scope('tasks') }},
    tasks.plan_file,
    {{ total('tasks.n_trials') }} as n_planned,
    false as is_binding
from tasks
group by {{ cell_scope('tasks') }}, tasks.plan_file
