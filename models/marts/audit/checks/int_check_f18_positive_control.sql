with with_answers as (
    select distinct
        collection,
        benchmark_id
    from {{ ref('trajectories') }}
    where final_answer_held is not null and last_submitted_answer is not null
),

controls as (
    select
        control.*,
        case
            when control.status = 'violated' and control.is_required then 'fail'
            when control.status = 'violated' then 'warn'
            when with_answers.collection is null and not control.is_required then 'not_logged'
            else control.status
        end as outcome
    from {{ ref('f18_positive_control') }} as control
    left join with_answers using (collection, benchmark_id)
)

{{ check(
    'controls', about=['collection', 'benchmark_id'],
    status='outcome',
    summary=[
        ("status = 'not_checkable'", "No submitted answer matches a gold answer, so nothing shows
            that right answers are scored right."),
        ("status != 'not_checkable'", "{f18_control_violations of f18_control_gold_matches} runs
            that submitted the gold answer were scored wrong."),
    ],
    detail=[('warns', "The grader or the gold answers are at fault, which puts accuracy and the F18
        bounds in doubt.")],
    advice=[
        "Read the runs in `trajectories` where `violates_f18_control`.",
        ("status = 'not_checkable'", "Put this benchmark's answers under `gold/`."),
    ],
    needs="the answer held at the end, the answers submitted, and gold answers",
) }}
