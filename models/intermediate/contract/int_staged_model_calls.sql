{{ config(materialized='ephemeral') }}

select
    cast(null as string) as trajectory_id,
    cast(null as bigint) as call_index,
    cast(null as bigint) as message_index,
    cast(null as string) as agent,
    cast(null as string) as party,
    cast(null as string) as model,
    cast(null as bigint) as input_tokens,
    cast(null as bigint) as cached_input_tokens,
    cast(null as bigint) as cache_write_tokens,
    cast(null as bigint) as output_tokens,
    cast(null as bigint) as reasoning_tokens,
    cast(null as bigint) as total_tokens,
    cast(null as boolean) as is_cache_apart,
    cast(null as double) as cost_usd,
    cast(null as double) as latency_s,
    cast(null as boolean) as has_text,
    cast(null as boolean) as is_unmetered
where false
{{ union_formats('model_calls') }}
