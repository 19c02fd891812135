with runs as (
    select
        cell_id,
        problem_uid,
        measure,
        trusted_value,
        -- An ungraded run is a fail in the judge's rate, and so it is here.
        coalesce(judge_value, case when measure = 'pass' then 0 end) as judge_value
    from {{ ref('trusted_grades') }}
),

labels as (
    select
        cell_id,
        problem_uid,
        measure,
        count(*) as n_trusted_runs,
        {{ sorted_sum('trusted_value') }} / count(*) as trusted,
        {{ sorted_sum('judge_value') }} / count(*) as checked
    from runs
    where judge_value is not null
    group by cell_id, problem_uid, measure
)

select
    cell_id,
    problem_uid,
    measure,
    coalesce('cluster ' || problems.cluster_id, 'problem ' || problem_uid) as unit_id,
    problems.n_measured,
    problems.mean as judged,
    labels.checked,
    labels.trusted,
    labels.n_trusted_runs,
    problems.benchmark_id
from {{ ref('problem_measures') }} as problems
semi join {{ ref('int_trusted_grades') }} using (benchmark_id, measure)
left join labels using (cell_id, problem_uid, measure)
