{{ config(materialized='ephemeral') }}

select
    samples.trajectory_id,
    calls.position as call_index,
    calls.message as message_index,
    coalesce(calls.agent, case when calls.party = 'team' then 'assistant' end) as agent,
    calls.party,
    calls.model,
    {% for name in ['input', 'cached_input', 'cache_write', 'output', 'reasoning', 'total'] %}
        calls.{{ name }}_tokens,
    {% endfor %}
    calls.is_cache_apart,
    calls.cost_usd,
    calls.latency_s,
    calls.has_text,
    calls.is_unmetered
from {{ ref('stg_inspect__logged_calls') }} as calls
inner join {{ ref('stg_inspect__samples') }} as samples
    on calls.source_file = samples.source_file and calls.record_number = samples.record_number
where samples.set_aside_reason is null and calls.is_total is null
