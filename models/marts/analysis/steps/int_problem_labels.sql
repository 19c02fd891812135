select
    runs.benchmark_id,
    runs.problem_uid,
    labels.name as slice_name,
    min(labels.value) as one_value,
    max(labels.value) as other_value
from {{ ref('run_labels') }} as labels
inner join {{ ref('trajectories') }} as runs on labels.trajectory_id = runs.trajectory_id
where labels.kind = 'slice'
group by all
