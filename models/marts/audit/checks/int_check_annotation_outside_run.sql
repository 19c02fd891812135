with cells as (
    select
        {{ cell_scope('annotations') }},
        count(annotations.is_outside) as n,
        count(*) filter (where annotations.is_outside) as n_outside,
        {{ quoted('min(problem_uid) filter (where is_outside)', '') }} as first_problem
    from {{ ref('annotations') }} as annotations
    where
        annotations.is_outside
        or annotations.message_index is not null
        or annotations.agent is not null
    group by all
)

{{ check(
    'cells', about='cell',
    warn='case when n > 0 then n_outside > 0 end',
    severity=severity('n_outside / greatest(n, 1)', 'n'),
    summary="{n_outside of n} annotations name a message or an agent that their run lacks.",
    detail=[('warns', "They are kept, and the first is on problem {first_problem}.")],
    advice="Messages count from 0. See `annotations` where `is_outside`.",
    needs="annotations that name a message or an agent, and the run's messages",
) }}
