with fates as (
    select
        source_file,
        count(*) filter (where set_aside_reason is null) as n_loaded,
        count(set_aside_reason) as n_set_aside
    from {{ ref('int_staged_record_fates') }}
    group by source_file
)

select
    files.source_file,
    files.source_format,
    files.collection,
    files.status,
    files.note,
    files.n_records,
    case when files.n_records is not null then coalesce(fates.n_loaded, 0) end as n_loaded,
    case when files.n_records is not null then coalesce(fates.n_set_aside, 0) end as n_set_aside,
    files.n_repaired,
    files.n_bytes,
    files.sha256,
    files.original_sha256,
    files.manifest_file,
    files.manifest_status,
    files.is_simulated
from {{ ref('stg_landing__files') }} as files
left join fates on files.source_file = fates.source_file
order by files.source_file
