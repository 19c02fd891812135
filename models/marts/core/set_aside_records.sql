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
from {{ ref('int_staged_record_fates') }} as fates
left join {{ ref('set_aside_reasons') }} as reasons on fates.set_aside_reason = reasons.reason
where fates.set_aside_reason is not null
order by fates.source_file, fates.record_number
