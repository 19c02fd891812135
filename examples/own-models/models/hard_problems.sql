-- Problems that no run solved. A view, so that it follows each `rolecall build`.
select
    benchmark_id,
    problem_uid,
    count(*) as n_runs,
    count(*) filter (where not graded) as n_ungraded
from {{ source('rolecall', 'trajectories') }}
group by benchmark_id, problem_uid
having sum(final_correct_prereg) = 0
