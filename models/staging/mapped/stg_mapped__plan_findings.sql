with planned as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        problem_uid,
        {{ total('n_planned') }} as n_planned
    from {{ ref('stg_mapped__planned_runs') }}
    where problem_uid is not null
    group by collection, benchmark_id, actor_model, arm, problem_uid
),

logged as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        problem_uid,
        count(*) as n_logged
    from {{ ref('stg_mapped__records') }}
    where
        is_last_attempt and exists (select 1 from {{ ref('stg_mapped__planned_runs') }})
    group by collection, benchmark_id, actor_model, arm, problem_uid
),

problems as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        problem_uid,
        coalesce(planned.n_planned, 0) as n_planned,
        coalesce(logged.n_logged, 0) as n_logged
    from planned
    full join logged using (collection, benchmark_id, actor_model, arm, problem_uid)
    qualify count(planned.n_planned) over () > 0
),

-- Counts alone would let a run that nobody planned stand in for one that is missing.
cells as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        {{ total('n_planned') }} as n_planned,
        {{ total('greatest(n_planned - n_logged, 0)') }} as n_missing,
        {{ total('greatest(n_logged - n_planned, 0)') }} as n_unplanned,
        min(case when n_logged < n_planned then problem_uid end) as first_missing,
        min(case when n_logged > n_planned then problem_uid end) as first_unplanned,
        coalesce(' (first problem ' || {{ quoted('first_missing', '') }} || ')', '')
            as missing,
        coalesce(' (first problem ' || {{ quoted('first_unplanned', '') }} || ')', '')
            as unplanned
    from problems
    group by collection, benchmark_id, actor_model, arm
),

-- Extra repeats may make up the number of runs. Any other number is for `incomplete_cell`.
counted as (
    select
        {{ cell_scope('plans') }},
        min(plans.n_planned_problems) as n_planned_problems,
        count(*) as n_problems
    from {{ ref('stg_mapped__planned_runs') }} as plans
    inner join logged using (collection, benchmark_id, actor_model, arm)
    where plans.problem_uid is null
    group by {{ cell_scope('plans') }}
    having sum(logged.n_logged) = min(plans.n_planned)
)

{{ check(
    'cells', about='cell', name='departs_from_plan',
    warn='n_missing + n_unplanned > 0',
    summary="{n_missing} of {n_planned} planned runs were never logged{missing}, and {n_unplanned}
        logged runs are not in the plan{unplanned}.",
    advice="Rates are over the logged runs: run the missing ones, or correct the plan.",
) }}
union all
{{ check(
    'counted', about='cell', name='departs_from_plan', where='n_problems != n_planned_problems',
    summary="The planned number of runs was logged, but of {n_problems:count} problems where
        {n_planned_problems:count} were planned.",
    advice="Rates are over the logged problems: run the missing ones, or correct the plan.",
) }}
