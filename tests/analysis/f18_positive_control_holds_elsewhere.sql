{{ config(tags=['f18'], severity='warn') }}

-- The positive control of F18: a graded run that held and submitted the gold answer must be scored
-- right. Where a collection does not require that, a noisy grader may break it, so this only warns.
-- Returns the runs that were scored wrong.
select
    runs.source_file,
    runs.source_line,
    runs.trajectory_key,
    runs.final_answer_held
from {{ ref('trajectories') }} as runs
inner join {{ ref('f18_positive_control') }} as control
    on runs.collection = control.collection and runs.benchmark_id = control.benchmark_id
where runs.violates_f18_control and not control.is_required
