{{ config(materialized='ephemeral') }}

select
    outcomes.*,
    {{ cell_scope('runs') }},
    runs.cell_id,
    runs.problem_uid,
    runs.replicate,
    runs.is_simulated,
    runs.source_file,
    runs.source_line
from {{ ref('int_vote_outcomes') }} as outcomes
inner join {{ ref('int_runs') }} as runs on outcomes.trajectory_id = runs.trajectory_id
where outcomes.basis != 'baseline'
