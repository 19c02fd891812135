with problems as (
    select
        benchmark_id,
        problem_uid,
        case when min(domain) = max(domain) then min(domain) end as domain,
        bool_or(is_simulated) as is_simulated,
        count(distinct cell_id) as n_cells,
        count(*) as n_runs,
        count(final_correct_prereg) as n_with_outcome,
        {{ total('final_correct_prereg') }} as n_correct
    from {{ ref('trajectories') }}
    group by benchmark_id, problem_uid
)

select
    problems.benchmark_id,
    problems.problem_uid,
    problems.domain,
    clusters.cluster_id,
    problems.is_simulated,
    problems.n_cells,
    problems.n_runs,
    problems.n_with_outcome,
    problems.n_correct
from problems
left join {{ ref('int_problem_clusters') }} as clusters
    on problems.benchmark_id = clusters.benchmark_id and problems.problem_uid = clusters.problem_uid
order by problems.benchmark_id, problems.problem_uid
