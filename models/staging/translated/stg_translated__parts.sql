with listed as (
    select
        run,
        detail,
        excerpt,
        unnest(parts, recursive := true)  -- noqa: AL03
    from {{ ref('stg_translated__logged') }}
)

select
    listed.* exclude (run, set_aside_reason),  -- noqa: RF02
    coalesce(listed.set_aside_reason, runs.set_aside_reason) as set_aside_reason,
    runs.trajectory_id,
    runs.source_format,
    {{ cell_scope('runs') }}
from listed
inner join {{ ref('stg_translated__runs') }} as runs on listed.run = runs.run
