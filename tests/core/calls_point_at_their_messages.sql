-- A call's reply, and a tool's call and result, are messages of its run.
with links as (
    select
        trajectory_id,
        message_index
    from {{ ref('model_calls') }}

    union all

    select
        trajectory_id,
        unnest([message_index, result_message_index]) as message_index
    from {{ ref('tool_calls') }}
)

select
    links.trajectory_id,
    links.message_index
from links
anti join {{ ref('messages') }} as messages
    on links.trajectory_id = messages.trajectory_id and links.message_index = messages.message_index
where links.message_index is not null
