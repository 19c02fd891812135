with cells as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        count(*) as n_runs,
        count(unreadable_grade) as n_unreadable,
        {{ name_some(quoted('unreadable_grade')) }} as unreadable_values,
        min(
            case when unreadable_grade is not null then concat_ws(':', source_file, source_line) end
        ) as place
    from {{ ref('int_runs') }}
    group by collection, benchmark_id, actor_model, arm
)

{{ check(
    'cells', about='cell',
    warn='n_unreadable > 0',
    severity='n_unreadable',
    cause='unreadable_values',
    summary="{n_unreadable of n_runs} runs log a grade or verdict that is neither a pass nor a
        fail.",
    detail=[('warns', "Found: {unreadable_values}, for example at {place}. Nothing is rounded: the
        runs stay in the denominator and such a value is no pass, so accuracy may be
        understated.")],
    advice="Regrade them.",
    needs="a run",
) }}
