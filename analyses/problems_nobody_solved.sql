-- Which problems did every graded run get wrong? Check their gold answers.
-- depends_on: {{ ref('trajectories') }}
select
    collection,
    benchmark_id,
    problem_uid,
    count(*) as n_graded_runs,
    count(distinct cell_id) as n_cells,
    min(trajectory_id) as example_trajectory_id
from trajectories
where graded
group by collection, benchmark_id, problem_uid
having max(final_correct_prereg) = 0 and count(*) > 1
order by n_graded_runs desc, collection asc, benchmark_id asc, problem_uid asc
