with results as (
    select
        calls.trajectory_id,
        calls.message_index,
        list(results.text_md5 order by calls.call_index) as digests
    from {{ ref('tool_calls') }} as calls
    inner join {{ ref('messages') }} as results
        on
            calls.trajectory_id = results.trajectory_id
            and calls.result_message_index = results.message_index
    group by calls.trajectory_id, calls.message_index
),

-- A step is a message with the results of the tools that it called.
steps as (
    select
        messages.trajectory_id,
        count(*) filter (where not messages.is_blank) as n_times
    from {{ ref('messages') }} as messages
    left join results
        on
            messages.trajectory_id = results.trajectory_id
            and messages.message_index = results.message_index
    where
        messages.agent is not null
        and messages.text_md5 is not null
        and not messages.is_thought
        and messages.n_thought_chars is distinct from messages.n_chars
        and not {{ is_machinery('messages.agent', 'messages.role') }}
    group by
        messages.trajectory_id, messages.agent, coalesce(messages.said_md5, messages.text_md5),
        results.digests
),

loops as (
    select
        trajectory_id,
        max(n_times) >= 3 as has_loop
    from steps
    group by trajectory_id
),

-- A sub-agent's steps may be in no message. Without their results, a repeat may be a loop or not.
unseen_repeats as (
    select distinct trajectory_id from {{ ref('tool_calls') }}  -- noqa: AM01
    where message_index is null and result_message_index is null
    group by trajectory_id, agent, tool, arguments
    having count(*) >= 3
),

tools as (
    select
        trajectory_id,
        count(*) as n_calls,
        {{ count_true('is_error') }} as n_errors
    from {{ ref('tool_calls') }}
    group by trajectory_id
),

-- Such a reply called a tool, whether or not the call was logged.
callers as (
    select distinct trajectory_id from {{ ref('messages') }}
    where finish_reason in ('tool_calls', 'tool_call', 'tool_use', 'function_call')
),

handoffs as (
    select
        trajectory_id,
        {{ total('n_handoffs') }} as n_handoffs
    from {{ ref('int_run_handoffs') }}
    group by trajectory_id
)

-- A transcript without tool calls shows that there were none only if logs of its kind have them.
select
    runs.trajectory_id,
    coalesce(
        tools.n_calls,
        case
            when callers.trajectory_id is not null then null
            when runs.messages_logged and count(tools.n_calls) over alike > 0 then 0
        end
    ) as n_tool_calls,
    coalesce(
        tools.n_errors,
        -- Or a cell whose calls have no status would be judged by its runs that made none.
        case
            when count(tools.n_calls) over cell > 0 and count(tools.n_errors) over cell = 0
                then null
            when n_tool_calls = 0 and count(tools.n_errors) over alike > 0 then 0
        end
    ) as n_tool_errors,
    case when runs.messages_logged then coalesce(handoffs.n_handoffs, 0) end as n_handoffs,
    case
        when loops.has_loop and runs.replies_are_samples then false
        when loops.has_loop or unseen_repeats.trajectory_id is null then loops.has_loop
    end as has_loop
from {{ ref('int_runs') }} as runs
left join tools on runs.trajectory_id = tools.trajectory_id
left join callers on runs.trajectory_id = callers.trajectory_id
left join handoffs on runs.trajectory_id = handoffs.trajectory_id
left join unseen_repeats on runs.trajectory_id = unseen_repeats.trajectory_id
left join loops on runs.trajectory_id = loops.trajectory_id
where runs.messages_logged or coalesce(tools.trajectory_id, loops.trajectory_id) is not null
window
    alike as (partition by runs.source_format, runs.benchmark_id),
    cell as (partition by runs.cell_id)
