with pairs as (
    select
        pairs.*,
        {{ quoted('pairs.changed_id', '') }} as example,
        x.problem_set as x_set,
        y.problem_set as y_set
    from {{ ref('int_shared_problems') }} as pairs
    inner join {{ ref('int_cell_questions') }} as x on pairs.x_cell_id = x.cell_id
    inner join {{ ref('int_cell_questions') }} as y on pairs.y_cell_id = y.cell_id
),

cells as (
    select
        {{ cell_scope('cells') }},
        questions.*,
        {{ quoted('questions.changed_id', '') }} as example
    from {{ ref('int_cell_questions') }} as questions
    inner join {{ ref('int_cells') }} as cells on questions.cell_id = cells.cell_id
)

{{ check(
    'pairs', about='pair',
    warn='questions_differ',
    severity=ratio('n_changed', 'n_with_questions'),
    cause='list_sort([x_set, y_set])',
    summary="{n_changed of n_with_questions} paired ids name different questions in {x_name} and
        {y_name}, such as id {example}.",
    detail=[
        ('n_moved > 0', "Of these, {n_moved:count} are there under another id, as after a
            shuffle."),
        "The paired test compares unlike things.",
    ],
    advice="Give each question one id, or waive this if only the wording differs.",
    passed="paired ids name the same question, wherever both sides show one",
    needs="each problem's `question`, or first messages that are worded alike",
) }}

union all by name

{{ check(
    'cells', about='cell', where='n_repeated > 0',
    warn='repeats_differ',
    severity=ratio('n_changed', 'n_repeated'),
    cause='problem_set',
    summary="{n_changed of n_repeated} repeated ids name different questions from one repeat to
        another.",
    detail=[('warns', "One is id {example}. Rates by problem, such as pass@k, mix questions.")],
    advice="Give each question one id.",
) }}
