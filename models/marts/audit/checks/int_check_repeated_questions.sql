with cells as (
    select
        {{ cell_scope('cells') }},
        questions.*
    from {{ ref('int_cell_questions') }} as questions
    inner join {{ ref('int_cells') }} as cells on questions.cell_id = cells.cell_id
)

{{ check(
    'cells', about='cell',
    warn='has_repeated_questions',
    severity=ratio('n_extra_ids', 'n_ids'),
    cause='problem_set',
    summary="{n_extra_ids of n_ids} ids hold the same question as another id.",
    detail=[('warns', "One question has {n_ids_of_commonest:count} ids, among them {example_ids}.
        Copies count as independent problems, so intervals are too narrow.")],
    advice="Give them one id or one `cluster`.",
    needs="each problem's `question`, or a single prompt that holds it",
) }}
