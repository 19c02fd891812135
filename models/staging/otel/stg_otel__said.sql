with logged as (
    select
        { 'file': items.source_file, 'record': items.record_number, 'at': items.position } as item,
        items.text_md5,
        items.logged.part,
        items.logged.role,
        items.logged.call_id,
        items.logged.tool,
        items.logged.is_error or (items.logged.part = 'result' and spans.error is not null)
            as is_error,
        runs.trajectory_id,
        spans.trace_id || spans.span_id as span_key,
        spans.agent,
        spans.scope,
        spans.start_ns,
        spans.end_ns,
        records.start_ns as logged_ns
    from {{ ref('stg_otel__scanned_messages') }} as items
    inner join {{ ref('stg_otel__records') }} as records
        on items.source_file = records.source_file and items.record_number = records.record_number
    inner join {{ ref('stg_otel__spans') }} as spans
        on records.trace_id = spans.trace_id and records.span_id = spans.span_id
    inner join {{ ref('stg_otel__runs') }} as runs on spans.run_key = runs.run_key
    where
        records.fault is null
        and (spans.speaks or (items.logged.part = 'result' and not spans.by_judge))
),

numbered as (
    select
        *,
        row_number() over (
            partition by trajectory_id order by start_ns, span_key, part = 'reply', logged_ns, item
        ) as place,
        row_number() over (
            partition by trajectory_id, span_key, part, role, call_id, text_md5
            order by logged_ns, item
        ) as occurrence
    from logged
),

-- Each prompt repeats the history, of which only what is new to the agent is kept.
kept as (
    select * exclude (logged_ns, occurrence) from numbered
    qualify case
        when part != 'prompt'
            then row_number() over (
                partition by trajectory_id, span_key, part order by text_md5 is null, place
            ) = 1
        -- After the run's first call, these are replies that their own spans gave.
        when role = 'assistant'
            then span_key = first(span_key)
                over (partition by trajectory_id order by part = 'result', place)
        else row_number() over (
            partition by trajectory_id, agent, part, role, call_id, text_md5, occurrence
            order by place
        ) = 1
    end
)

select
    kept.*,
    calls.logged.arguments,
    calls.logged.tool_calls as requests
from kept
left join {{ ref('stg_otel__scanned_messages') }} as calls
    on
        kept.item.file = calls.source_file
        and kept.item.record = calls.record_number
        and kept.item.at = calls.position
        and calls.logged.part != 'prompt'
