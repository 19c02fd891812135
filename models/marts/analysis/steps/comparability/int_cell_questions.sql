with questions as (
    select
        cell_id,
        first_question,
        count(*) as n_ids,
        bool_and(is_question_logged) as is_logged,
        -- Ids of one cluster already count as one unit.
        greatest(
            count(distinct coalesce(cluster_id, problem_uid)) filter (where question is not null), 1
        ) as n_units,
        min(problem_uid) as first_id,
        max(problem_uid) as last_id
    from {{ ref('int_cell_problems') }}
    where first_question is not null
    group by cell_id, first_question
),

variety as (
    select
        cell_id,
        {{ total('n_ids') }} as n_ids,
        {{ total('n_units - 1') }} as n_extra_ids,
        max(n_units) as n_ids_of_commonest,
        first(
            {{ quoted('first_id', '') }} || ' and ' || {{ quoted('last_id', '') }}
            order by n_units desc, first_id asc
        ) as example_ids,
        -- A greeting or a few fixed instructions say nothing about which problem was set.
        2 * count(*) filter (where n_ids = 1) > count(*)
        or (count(*) >= 3 and 3 * count(*) >= sum(n_ids))
        -- So many samples of each question, each under an id of its own.
        or (
            count(*) >= greatest(10, max(n_ids)) and min(n_ids) = max(n_ids) and bool_and(is_logged)
        ) as tells_problems_apart
    from questions
    group by cell_id
),

-- A question that left one id and turns up under another shows a shuffle.
versions as (
    select
        cell_id,
        unnest([first_question, second_question]) as question
    from {{ ref('int_cell_problems') }}
    where second_question is not null
),

changed as (
    select
        cell_id,
        question,
        count(*) as n_ids
    from versions
    group by cell_id, question
),

cells as (
    select
        problems.cell_id,
        count(*) as n_problems,
        {{ set_digest(
            '(problems.problem_uid, problems.question, problems.verdict_budget,'
            ~ ' problems.least_verdict_budget, problems.call_budget)'
        ) }} as problem_set,
        case
            when bool_or(problems.is_question_logged) then 'logged'
            when bool_or(problems.is_dialogue) then 'opening'
            else 'prompt'
        end as question_source,
        count(*) filter (where problems.n_with_question > 1) as n_repeated,
        count(problems.second_question) as n_changed,
        count(*) filter (where changed.n_ids = 2) as n_moved,
        min(case when problems.second_question is not null then problems.problem_uid end)
            as changed_id
    from {{ ref('int_cell_problems') }} as problems
    left join changed
        on problems.cell_id = changed.cell_id and problems.second_question = changed.question
    group by problems.cell_id
)

select
    cells.* replace (
        case when variety.tells_problems_apart then cells.question_source end as question_source
    ),
    variety.n_ids,
    variety.n_extra_ids,
    variety.n_ids_of_commonest,
    variety.example_ids,
    case
        when variety.tells_problems_apart
            then {{ questions_differ(
                'cells.question_source', 'cells.n_repeated', 'cells.n_changed', 'cells.n_moved'
            ) }}
    end as repeats_differ,
    case
        -- Many conversations open alike.
        when variety.tells_problems_apart and cells.question_source != 'opening'
            then
                {{ ratio('variety.n_extra_ids', 'variety.n_ids') }}
                > {{ setting('max_repeated_question_share') }}
    end as has_repeated_questions
from cells
left join variety on cells.cell_id = variety.cell_id
