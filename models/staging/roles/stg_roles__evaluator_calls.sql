{{ config(materialized='ephemeral') }}

{% set space = whitespace_pattern() %}
{% set before_hint = '(?s)^(?:.*?Response' ~ space ~ '*[:=])?' ~ space ~ '*' %}

with items as (
    {{ roles_list_items(ref('stg_roles__parsed_calls')) }}
)

select
    items.trajectory_id,
    items.position as call_index,
    {{ as_utc_timestamp('items.logged.timestamp') }} as timestamp,
    items.logged.candidate as candidate_raw,
    {{ as_grade('items.logged.correctness') }} as verdict,
    case
        when {{ as_grade('items.logged.correctness') }} is null then items.logged.correctness
    end as unreadable_verdict,
    items.logged.raw as evaluator_raw,
    -- The loop hands on what follows `Response:`, or the whole reply, up to this length.
    case
        when coalesce({{ as_grade('items.logged.correctness') }}, 0) = 0
            then left(regexp_replace(items.logged.raw, '{{ before_hint }}', ''), 1500)
    end as hint,
    {{ as_number('items.logged.latency_s') }} as latency_s,
    items.logged.finish_reason
from items
