with passed_answers as (
    select distinct
        benchmark_id,
        problem_uid,
        candidate_normalized
    from {{ ref('evaluator_calls') }}
    where verdict = 1
),

counts as (
    select
        runs.cell_id,
        count(*) filter (
            where runs.first_pass_wrong and runs.f18_mismatch and runs.final_correct_prereg = 0
            and passed_answers.problem_uid is not null
        ) as n_passed_elsewhere
    from {{ ref('trajectories') }} as runs
    left join passed_answers
        on
            runs.benchmark_id = passed_answers.benchmark_id
            and runs.problem_uid = passed_answers.problem_uid
            and {{ normalize_answer('runs.final_answer_held') }}
            = passed_answers.candidate_normalized
    group by runs.cell_id
    having bool_or(runs.f18_mismatch is not null and runs.last_submitted_answer is not null)
)

select
    {{ cell_scope('bounds') }},
    bounds.cell_id,
    bounds.n_first_pass_wrong,
    bounds.n_recovered,
    counts.n_passed_elsewhere,
    {{ ratio('bounds.n_recovered + counts.n_passed_elsewhere', 'bounds.n_first_pass_wrong') }}
        as recovery_if_passed_elsewhere
from {{ ref('f18_bounds') }} as bounds
inner join counts on bounds.cell_id = counts.cell_id
order by all
