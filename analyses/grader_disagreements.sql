-- Which answers did the grader both pass and fail?
-- depends_on: {{ ref('evaluator_calls') }}
select
    collection,
    benchmark_id,
    problem_uid,
    -- The exact text: a grader may fairly tell two spellings of an answer apart.
    candidate_raw,
    count(*) filter (where verdict = 1) as n_passed,
    count(verdict) as n_verdicts,
    min(trajectory_id) filter (where verdict = 1) as passed_in,
    min(trajectory_id) filter (where verdict = 0) as failed_in
from evaluator_calls
where candidate_raw is not null
group by collection, benchmark_id, problem_uid, candidate_raw
having count(distinct verdict) = 2
order by n_verdicts desc, collection asc, benchmark_id asc, problem_uid asc, candidate_raw asc
