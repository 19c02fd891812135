{{ config(tags=['f18']) }}

-- F18 is the fault of holding the right answer and getting no credit for it. It is measured by
-- matching answers to the gold answer, and this is the positive control of that match: a graded run
-- that held and submitted the gold answer must be scored right.
-- Returns the runs that were scored wrong, in collections that require the control.
select
    runs.source_file,
    runs.source_line,
    runs.trajectory_key,
    runs.final_answer_held
from {{ ref('trajectories') }} as runs
inner join {{ ref('f18_positive_control') }} as control
    on runs.collection = control.collection and runs.benchmark_id = control.benchmark_id
where runs.violates_f18_control and control.is_required
