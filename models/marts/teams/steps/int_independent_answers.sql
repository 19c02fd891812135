{% set max_answers = 128 %}

with first_answers as (
    select
        answers.cell_id,
        runs.problem_uid,
        'round_0' as source,
        answers.trajectory_id || answers.agent as draw,
        answers.answer,
        cast(answers.is_right as bigint) as grade
    from {{ ref('agent_answers') }} as answers
    inner join {{ ref('int_staged_panels') }} as panels
        on answers.trajectory_id = panels.trajectory_id
    inner join {{ ref('int_runs') }} as runs on answers.trajectory_id = runs.trajectory_id
    where answers.round = 0 and panels.is_side_by_side and answers.is_right is not null
),

-- A cell that does not log the answer of every pass would look worse in a vote than it is.
repeated_cells as (
    select cell_id from {{ ref('int_runs') }}
    where
        cell_id in (
            select cells.cell_id from {{ ref('int_cells') }} as cells
            where cells.has_repeats
        )
        and cell_id not in (select first_answers.cell_id from first_answers)
    group by cell_id
    having count(held_normalized) > 0 and not bool_or(grade = 1 and held_normalized is null)
),

-- A repeat that was never graded takes a place and does not vote, as it counts as a failure.
final_answers as (
    select
        cell_id,
        problem_uid,
        'repeats' as source,
        trajectory_id as draw,
        case when graded then {{ answer_key('final_answer_held') }} end as answer,
        grade
    from {{ ref('int_runs') }}
    where cell_id in (select repeated_cells.cell_id from repeated_cells)
    qualify bool_or(graded) over (partition by cell_id, problem_uid)
),

kept as (
    select
        *,
        count(*) over (partition by cell_id, problem_uid) > {{ max_answers }} as is_sampled
    from (
        select * from first_answers
        union all
        select * from final_answers
    ) as answers
    qualify
        row_number() over (partition by cell_id, problem_uid order by md5(draw))
        <= {{ max_answers }}
)

select
    cell_id,
    problem_uid,
    source,
    is_sampled,
    answer is not null as is_parsed,
    count(*) as n_votes,
    case when answer is null then 0 else avg(grade) end as share_right
from kept
group by cell_id, problem_uid, source, is_sampled, answer
