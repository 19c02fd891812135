{{ config(meta={
    'question': "Can every run's start and end be read?",
}) }}

with collections as (
    select
        collection,
        count(*) as n_runs,
        count(unreadable_time) as n_unreadable,
        min(
            '`' || unreadable_time || '` at ' || concat_ws(':', source_file, source_line)
        ) as example
    from {{ ref('int_runs') }}
    group by collection
)

select
    collection,
    'unreadable_time' as check_name,
    'warn' as status,
    {{ ratio('n_unreadable', 'n_runs') }} as severity,
    {{ message("{n_unreadable of n_runs} runs log a time that is ambiguous or no time, such as
        {example}. It is null, and so is a duration worked out from it. Write times year first, as
        in 2025-03-01 10:00.") }} as message
from collections
where n_unreadable > 0
