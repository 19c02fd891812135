{{ config(materialized='ephemeral') }}

with runs as (
    select
        cell_id,
        benchmark_id,
        problem_uid,
        cast(final_correct_prereg as double) as pass,
        cast(input_tokens as double) as input_tokens,
        cast(output_tokens as double) as output_tokens,
        cost_usd,
        wall_time_s,
        cast(actor_calls as double) as actor_calls,
        cast(n_tool_calls as double) as tool_calls,
        cast(n_tool_errors as double) as tool_errors,
        cast(has_loop as double) as loops
    from {{ ref('trajectories') }}
)

select * from {{ unpivot_non_null('runs', ['pass'] + effort_measures(), 'measure', 'value') }}
union all
select
    trajectories.cell_id,
    trajectories.benchmark_id,
    trajectories.problem_uid,
    {{ score_measure('scores.score_name') }} as measure,
    scores.value
from {{ ref('scores') }} as scores
inner join {{ ref('trajectories') }} as trajectories
    on scores.trajectory_id = trajectories.trajectory_id
