with unread as (
    select
        count(*) as n_unread,
        {{ name_some('source_file') }} as names
    from {{ ref('source_files') }}
    where status = 'unrecognised'
    having count(*) > 0
)

{{ check(
    'unread', about='study',
    status="'not_checkable'",
    summary="Data files that were not read: {n_unread:count} ({names}).",
    detail="Any run in them is in no denominator. `source_files.note` says why.",
) }}
