with fates as (
    select
        fates.* replace (
            case
                -- A table of which no row fits is at fault all the same.
                when
                    fates.set_aside_reason = 'unmatched_row' and files.n_loaded > 0
                    and {{ setting('side_tables_cover_other_runs', 'boolean') }}
                    then 'unused_row'
                else fates.set_aside_reason
            end as set_aside_reason
        )
    from {{ ref('int_staged_record_fates') }} as fates
    left join {{ ref('source_files') }} as files on fates.source_file = files.source_file
    where fates.set_aside_reason is not null
)

select
    fates.source_file,
    fates.source_line,
    fates.record_number,
    fates.set_aside_reason as reason,
    -- A reason that the seed lacks counts as unreadable, so that `--strict` errs on the safe side.
    coalesce(reasons.is_unreadable, true) as is_unreadable,
    fates.detail,
    fates.excerpt,
    fates.trajectory_id
from fates
left join {{ ref('set_aside_reasons') }} as reasons on fates.set_aside_reason = reasons.reason
order by fates.source_file, fates.record_number
