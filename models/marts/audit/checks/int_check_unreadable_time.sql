with collections as (
    select
        collection,
        count(*) as n_runs,
        count(unreadable_time) as n_unreadable,
        min(
            {{ quoted('unreadable_time') }} || ' at ' || concat_ws(':', source_file, source_line)
        ) as example
    from {{ ref('int_runs') }}
    group by collection
)

{{ check(
    'collections', about='collection', where='n_unreadable > 0',
    severity=ratio('n_unreadable', 'n_runs'),
    summary="{n_unreadable of n_runs} runs log a time that is ambiguous or no time, such as
        {example}.",
    detail="It is null, and so is a duration worked out from it.",
    advice="Write times year first, as in 2025-03-01 10:00.",
) }}
