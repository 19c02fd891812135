select
    grades.trajectory_id,
    runs.cell_id,
    runs.problem_uid,
    grades.measure,
    grades.value as trusted_value,
    case
        when grades.measure != 'pass' then scores.value
        when runs.graded then runs.final_correct_prereg
    end as judge_value
from {{ ref('int_trusted_grades') }} as grades
inner join {{ ref('trajectories') }} as runs on grades.trajectory_id = runs.trajectory_id
left join {{ ref('scores') }} as scores
    on
        grades.trajectory_id = scores.trajectory_id
        and grades.measure = {{ score_measure('scores.score_name') }}
where grades.fault is null
order by runs.cell_id, grades.measure, grades.trajectory_id
