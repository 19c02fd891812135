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
    where is_last_attempt and exists (select 1 from planned)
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
)

{{ check(
    'cells', about='cell', name='departs_from_plan',
    warn='n_missing + n_unplanned > 0',
    summary="{n_missing} of {n_planned} planned runs were never logged{missing}, and {n_unplanned}
        logged runs are not in the plan{unplanned}.",
    advice="Rates are over the logged runs: run the missing ones, or correct the plan.",
) }}
