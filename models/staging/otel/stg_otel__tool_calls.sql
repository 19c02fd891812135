{{ config(materialized='ephemeral') }}

select
    uses.* exclude (reply_place, first_place, at_ns, item, agent),  -- noqa: RF02
    coalesce(uses.agent, replies.role) as agent,
    replies.message_index,
    results.message_index as result_message_index
from {{ ref('stg_otel__tool_uses') }} as uses
left join {{ ref('stg_otel__turns') }} as replies
    on uses.trajectory_id = replies.trajectory_id and uses.reply_place = replies.place
left join {{ ref('stg_otel__turns') }} as results
    on uses.trajectory_id = results.trajectory_id and uses.call_index = results.call_index
