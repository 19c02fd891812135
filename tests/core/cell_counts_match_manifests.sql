{{ config(tags=['attrition']) }}

-- A manifest says how many runs its files hold for each actor and arm.
-- Returns those for which a verified manifest and `trajectories` differ.
with planned as (
    select * from {{ ref('int_staged_planned_cells') }}
    where is_binding
),

loaded as (
    select
        files.manifest_file as plan_file,
        runs.actor_model,
        runs.arm,
        count(*) as n_loaded
    from {{ ref('trajectories') }} as runs
    inner join {{ ref('source_files') }} as files on runs.source_file = files.source_file
    where files.manifest_file in (select planned.plan_file from planned)
    group by files.manifest_file, runs.actor_model, runs.arm
)

select
    plan_file,
    actor_model,
    arm,
    coalesce(planned.n_planned, 0) as n_in_manifest,
    coalesce(loaded.n_loaded, 0) as n_loaded
from planned
full join loaded using (plan_file, actor_model, arm)
where coalesce(planned.n_planned, 0) != coalesce(loaded.n_loaded, 0)
