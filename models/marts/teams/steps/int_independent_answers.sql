{% set max_answers = 128 %}

with first_answers as (
    select
        answers.cell_id,
        runs.problem_uid,
        'round_0' as source,
        answers.trajectory_id || answers.agent as draw,
        {{ answer_key('answers.answer') }} as answer,
        cast(answers.is_right as bigint) as grade,
        answers.trajectory_id,
        panels.basis = 'baseline' as is_alone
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
    having
        bool_or(graded and held_normalized is not null)
        and not bool_or(grade = 1 and held_normalized is null)
),

-- Where a run gives one answer, an ungraded run takes a place and does not vote: it is a failure.
final_answers as (
    select
        cell_id,
        runs.problem_uid,
        if(repeated_cells.cell_id is null, 'round_0', 'repeats') as source,
        runs.trajectory_id as draw,
        case when runs.graded then {{ answer_key('runs.final_answer_held') }} end as answer,
        runs.grade
    from {{ ref('int_runs') }} as runs
    left join repeated_cells using (cell_id)
    anti join first_answers on runs.trajectory_id = first_answers.trajectory_id
    where
        (runs.graded or runs.is_score_only is not true)
        and (
            repeated_cells.cell_id is not null
            or (
                not runs.graded
                and cell_id in (
                    select lone.cell_id from first_answers as lone
                    where lone.is_alone
                )
            )
        )
    -- A crash hides that its run lacks gold as well, but the problem's other runs show it.
    qualify
        runs.graded or not bool_or({{ lacks_gold() }}) over (partition by cell_id, runs.problem_uid)
),

kept as (
    select
        *,
        count(*) over (partition by cell_id, problem_uid) > {{ max_answers }} as is_sampled
    from (
        select * from first_answers
        union all by name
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
