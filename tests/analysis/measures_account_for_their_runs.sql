{{ config(tags=['denominators']) }}

-- A mean is taken over every run that has the measure, once each, and is null only if none has.
-- Returns the cells and measures where a recount disagrees with `measure_summary`.
with recounted as (
    select
        cell_id,
        measure,
        count(*) as n_recounted
    from {{ ref('int_run_measures') }}
    group by cell_id, measure
)

select
    cell_id,
    measure,
    summary.n_runs,
    summary.n_measured,
    recounted.n_recounted,
    summary.mean
from {{ ref('measure_summary') }} as summary
full join recounted using (cell_id, measure)
where
    summary.n_measured is distinct from coalesce(recounted.n_recounted, 0)
    or summary.n_measured > summary.n_runs
    or (summary.mean is null) != (summary.n_measured = 0)
