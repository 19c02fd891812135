select
    cast(null as string) as source_file,
    cast(null as bigint) as record_number,
    cast(null as bigint) as source_line,
    cast(null as string) as set_aside_reason,
    cast(null as string) as detail,
    cast(null as string) as excerpt,
    cast(null as string) as trajectory_id,
    cast(null as string) as collection,
    cast(null as string) as benchmark_id,
    cast(null as string) as actor_model,
    cast(null as string) as arm
where false
{{ union_staged(ref('stg_landing__record_fates')) }}
union all by name
select
    source_file,
    record_number,
    source_line,
    set_aside_reason,
    excerpt
from {{ ref('int_review_rows') }}
{{ union_formats_by_actor('record_fates') }}
