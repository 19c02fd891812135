{{ config(materialized='ephemeral') }}

select
    runs.trajectory_id,
    row_number() over (partition by runs.trajectory_id order by calls.start_ns, calls.span_id) - 1
        as call_index,
    replies.message_index,
    coalesce(calls.agent, replies.role) as agent,
    case when calls.by_judge then 'judge' else 'team' end as party,
    calls.model,
    {% for name in ['input', 'cached_input', 'cache_write', 'output', 'reasoning', 'total'] %}
        {{ as_integer('calls.call_tokens.' ~ name ~ '_tokens') }} as {{ name }}_tokens,
    {% endfor %}
    {{ as_number('calls.call_cost') }} as cost_usd,
    nullif(calls.end_ns - calls.start_ns, 0) / 1e9 as latency_s,
    calls.has_text
from {{ ref('stg_otel__spans') }} as calls
inner join {{ ref('stg_otel__runs') }} as runs on calls.run_key = runs.run_key
left join {{ ref('stg_otel__turns') }} as replies
    on calls.trace_id || calls.reply_span_id = replies.span_key and replies.part = 'reply'
where calls.is_counted
