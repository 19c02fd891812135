with runs as not materialized (
    select
        runs.*,
        cells.has_repeats
    from {{ ref('int_run_measures') }} as runs
    inner join {{ ref('int_cells') }} as cells on runs.cell_id = cells.cell_id
),

problems as (
    select
        cell_id,
        benchmark_id,
        problem_uid,
        measure,
        1 as n_measured,
        value as mean
    from runs
    where not has_repeats
    union all
    select
        cell_id,
        benchmark_id,
        problem_uid,
        measure,
        count(*) as n_measured,
        {{ settled(sorted_sum('value'), 'max(abs(value))') }} / count(*) as mean
    from runs
    where has_repeats
    group by cell_id, benchmark_id, problem_uid, measure
)

select
    problems.cell_id,
    problems.benchmark_id,
    problems.problem_uid,
    clusters.cluster_id,
    problems.measure,
    problems.n_measured,
    problems.mean
from problems
left join {{ ref('int_problem_clusters') }} as clusters
    on problems.benchmark_id = clusters.benchmark_id and problems.problem_uid = clusters.problem_uid
