{{ config(tags=['attrition']) }}

-- No join or filter may drop a run on its way from the logs to `trajectories`.
-- Returns the records that were kept as runs, and are not there.
select
    fates.source_file,
    fates.source_line,
    fates.trajectory_id
from {{ ref('int_staged_record_fates') }} as fates
left join {{ ref('trajectories') }} as runs on fates.trajectory_id = runs.trajectory_id
where
    fates.set_aside_reason is null
    and fates.trajectory_id is not null
    and runs.trajectory_id is null
