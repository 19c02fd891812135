with cells as (
    select
        {{ cell_scope('cells') }},
        count(*) filter (where annotations.is_copied) as n_copied,
        count(annotations.is_outside) as n,
        count(*) filter (where annotations.is_outside) as n_outside,
        {{ quoted('min(problem_uid) filter (where is_outside)', '') }} as first_problem
    from {{ ref('int_annotations') }} as annotations
    inner join {{ ref('int_cells') }} as cells on annotations.cell_id = cells.cell_id
    where
        annotations.is_outside
        or annotations.message_index is not null
        or annotations.agent is not null
    group by all
)

{{ check(
    'cells', about='cell',
    warn='case when n_copied > 0 then true when n > 0 then n_outside > 0 end',
    severity=severity('n_outside / greatest(n, 1)', 'n'),
    summary=[
        ('n_outside > 0 or n_copied = 0',
            "{n_outside of n} annotations name a message or an agent that their run lacks."),
        ('n_copied > 0', "Annotations of a message whose row fits several runs, and that count for
            each of them: {n_copied:count}."),
    ],
    detail=[('n_outside > 0', "Those are kept, and the first is on problem {first_problem}.")],
    advice=[
        ('n_copied > 0', "Give the `join` the keys that name one run, such as `arm` and `repeat`."),
        ('n_outside > 0', "Messages count from 0. See `annotations` where `is_outside`."),
    ],
    needs="annotations that name a message or an agent, and the run's messages",
) }}
