-- A reply asks for a tool, the tool has a span or two, and later prompts show its result. Each of
-- these is given the reply and the `slot` in it of the call that it is about.
with said as not materialized (
    select
        *,
        coalesce(agent, '') as speaker
    from {{ ref('stg_otel__said') }}
),

replies as (
    select * from said
    where part = 'reply'
),

requests as (
    select
        trajectory_id,
        place,
        agent,
        unnest(requests, recursive := true),  -- noqa: AL03
        generate_subscripts(requests, 1) as slot
    from replies
),

-- By its id, which a log may use again, or else to the agent's latest reply.
answers as (
    select
        answers.* exclude (requests),  -- noqa: RF02
        coalesce(requests.place, replies.place, 0) as reply_place,
        requests.slot as slot_by_id,
        list_transform(replies.requests, lambda request: request.tool) as asked  -- noqa: RF01
    from said as answers
    asof left join requests
        on
            answers.trajectory_id = requests.trajectory_id
            and answers.call_id = requests.id
            and answers.place > requests.place
    asof left join replies
        on
            answers.trajectory_id = replies.trajectory_id
            and answers.speaker = replies.speaker
            and answers.place > replies.place
    where answers.role = 'tool'
),

-- Each instrumentation has a span of its own for one use of a tool.
counted as (
    select
        *,
        row_number() over (
            partition by trajectory_id, reply_place, speaker, part, scope, tool order by place
        ) as number_of_tool
    from answers
),

joined as (
    select
        *,
        min(place) over (
            partition by trajectory_id, reply_place, speaker, part, tool, number_of_tool
        ) as first_place
    from counted
),

ranked as (
    select
        *,
        dense_rank() over (partition by trajectory_id, reply_place, part order by first_place)
            as number
    from joined
),

slotted as (
    select
        *,
        coalesce(
            slot_by_id,
            list_filter(range(1, len(asked) + 1), lambda n: asked[n] = tool)[number_of_tool],
            case when tool is null or coalesce(len(asked), 0) = 0 then number end,
            len(asked) + number
        ) as slot
    from ranked
),

results as (
    select
        trajectory_id,
        reply_place as place,
        slot,
        min_by(agent, place) as agent,
        min(tool) as tool,
        -- The input of a span that names no tool, such as a hand-off, is not its arguments.
        min(case when tool is not null then arguments end) as arguments,
        bool_or(is_error) as is_error,
        max(case when part = 'result' then end_ns - start_ns end) / 1e9 as latency_s,
        min(place) as first_place,
        coalesce(max(case when part = 'result' then end_ns end), min(start_ns)) as at_ns,
        -- What the model was shown is the result, where that is logged.
        first(item order by part = 'result', place) filter (where text_md5 is not null) as item
    from slotted
    group by trajectory_id, reply_place, slot
)

select
    trajectory_id,
    row_number() over (partition by trajectory_id order by place, slot) - 1 as call_index,
    requests.place as reply_place,
    coalesce(requests.agent, results.agent) as agent,
    coalesce(requests.tool, results.tool) as tool,
    coalesce(requests.arguments, results.arguments) as arguments,
    results.is_error,
    results.latency_s,
    results.first_place,
    results.at_ns,
    results.item
from requests
full join results using (trajectory_id, place, slot)
