with cells as (
    select
        cells.*,
        questions.problem_set
    from {{ ref('int_cells') }} as cells
    inner join {{ ref('int_cell_questions') }} as questions on cells.cell_id = questions.cell_id
    -- Bare transcripts have no result that could be compared.
    where cells.cell_id in (
        select runs.cell_id from {{ ref('int_runs') }} as runs
        where
            runs.is_score_only is not true
            or runs.trajectory_id in (
                select scores.trajectory_id from {{ ref('int_staged_scores') }} as scores
            )
    )
),

sets as (
    select
        benchmark_id,
        problem_set,
        count(*) as n_cells
    from cells
    group by benchmark_id, problem_set
    qualify count(*) over (partition by benchmark_id) > 1
),

members as (
    select
        sets.benchmark_id,
        sets.problem_set,
        problems.problem_uid
    from sets
    inner join {{ ref('int_problem_sets') }} as problems on sets.problem_set = problems.problem_set
),

touching as (
    select distinct
        x.benchmark_id,
        x.problem_set,
        y.problem_set as other_set
    from members as x
    inner join members as y on x.benchmark_id = y.benchmark_id and x.problem_uid = y.problem_uid
),

-- Two samples of the problems that a third cell ran may well miss each other.
linked as (
    select distinct
        x.benchmark_id,
        x.other_set as x_set,
        y.other_set as y_set
    from touching as x
    inner join touching as y on x.benchmark_id = y.benchmark_id and x.problem_set = y.problem_set
),

described as (
    select
        sets.benchmark_id,
        sets.problem_set,
        sets.n_cells = 1 and (
            select count(*) from touching
            where
                touching.benchmark_id = sets.benchmark_id
                and touching.problem_set = sets.problem_set
        ) = 1 as is_alone,
        min(members.problem_uid) as first_id
    from sets
    inner join members
        on sets.benchmark_id = members.benchmark_id and sets.problem_set = members.problem_set
    group by sets.benchmark_id, sets.problem_set, sets.n_cells
),

sides as (
    select
        cells.*,
        described.is_alone,
        described.first_id
    from cells
    inner join described using (benchmark_id, problem_set)
),

apart as (
    select
        {{ cell_scope('x') }},
        y.collection as vs_collection,
        y.arm as vs_arm,
        nullif(y.actor_model, x.actor_model) as vs_actor_model,
        {{ name_beside('x', 'y') }} as x_name,
        {{ name_beside('y', 'x') }} as y_name,
        {{ quoted('x.first_id') }} as x_id,
        {{ quoted('y.first_id') }} as y_id,
        list_sort([x.problem_set, y.problem_set]) as sets
    from sides as x
    inner join sides as y
        on
            x.benchmark_id = y.benchmark_id
            and (not x.is_baseline, x.cell_order) < (not y.is_baseline, y.cell_order)
    anti join linked
        on
            x.benchmark_id = linked.benchmark_id
            and x.problem_set = linked.x_set
            and y.problem_set = linked.y_set
    -- Collections may be splits of a benchmark, each with comparisons of its own.
    where x.collection = y.collection or x.is_alone or y.is_alone
)

{{ check(
    'apart', about='pair',
    cause='sets',
    summary="{x_name} and {y_name} have no problem in common, so they are not compared.",
    detail="Their ids look like {x_id} and {y_id}.",
    advice="If these are the same problems, spell their ids alike; if not, give each its own
        benchmark.",
) }}
