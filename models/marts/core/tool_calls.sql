select
    runs.trajectory_id,
    runs.collection,
    runs.benchmark_id,
    runs.actor_model,
    runs.arm,
    runs.cell_id,
    runs.problem_uid,
    calls.call_index,
    calls.message_index,
    calls.result_message_index,
    calls.agent,
    calls.tool,
    calls.arguments,
    calls.is_error,
    calls.latency_s
from {{ ref('int_staged_tool_calls') }} as calls
inner join {{ ref('int_runs') }} as runs on calls.trajectory_id = runs.trajectory_id
