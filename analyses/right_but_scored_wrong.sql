-- Which runs ended holding the gold answer and were scored wrong?
-- depends_on: {{ ref('trajectories') }}
-- Without gold answers this finds nothing, which does not mean that there is nothing.
select
    trajectory_id,
    collection,
    actor_model,
    arm,
    final_answer_held,
    last_submitted_answer,
    source_file,
    source_line
from trajectories
where f18_under_credited
order by source_file, source_line, trajectory_id
