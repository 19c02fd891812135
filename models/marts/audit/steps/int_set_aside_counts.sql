with records as (
    select
        files.collection,
        records.*
    from {{ ref('set_aside_records') }} as records
    left join {{ ref('source_files') }} as files on records.source_file = files.source_file
    left join {{ ref('set_aside_reasons') }} as reasons on records.reason = reasons.reason
    where reasons.is_accounted_for is not true
),

counts as (
    select
        collection,
        reason = 'duplicate' as is_duplicate,
        count(*) as n_set_aside,
        count(*) filter (where is_unreadable) as n_unreadable,
        {{ name_some('reason', 5) }} as reasons,
        {{ name_some('source_file') }} as files
    from records
    group by collection, is_duplicate
),

-- A file that serves several collections touches the cells of its runs, and not every cell.
touched as (
    select
        files.is_duplicate,
        list_sort(list(distinct [runs.cell_id, null])) as cells
    from (
        select distinct
            source_file,
            reason = 'duplicate' as is_duplicate
        from records
        where collection is null
    ) as files
    inner join {{ ref('int_runs') }} as runs on files.source_file = runs.source_file
    group by files.is_duplicate
),

scopes as (
    select
        collection,
        unnest([true, false]) as is_duplicate,
        {{ total('n_records') }} as n_records
    from {{ ref('source_files') }}
    where n_records > 0
    group by collection
)

select
    scopes.collection,
    scopes.is_duplicate,
    scopes.n_records,
    coalesce(counts.n_set_aside, 0) as n_set_aside,
    counts.n_unreadable,
    counts.reasons,
    counts.files,
    touched.cells
from scopes
left join touched on scopes.collection is null and scopes.is_duplicate = touched.is_duplicate
left join counts
    on
        scopes.collection is not distinct from counts.collection
        and scopes.is_duplicate = counts.is_duplicate
