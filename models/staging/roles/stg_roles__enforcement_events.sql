{{ config(materialized='ephemeral') }}

{% set boundary = '^(answer_leak|missing_field|additional_property):' %}

with items as (
    {{ roles_list_items(ref('stg_roles__parsed_events')) }}
)

select
    items.trajectory_id,
    items.position as event_index,
    items.logged.role,
    {{ as_integer('items.logged.outer_round') }} as outer_round,
    {{ as_integer('items.logged.inner_round') }} as inner_round,
    {{ as_integer('items.logged.attempt_index') }} as attempt_index,
    {{ as_utc_timestamp('items.logged.timestamp') }} as timestamp,
    {{ as_flag('items.logged.validation_result.ok') }} as validation_ok,
    {{ as_flag('items.logged.regenerated') }} as was_regenerated,
    items.logged.violated_constraint,
    coalesce(regexp_matches(items.logged.violated_constraint, '{{ boundary }}'), false)
        as is_boundary_violation,
    items.logged.validation_result.detail as validation_detail,
    items.logged.validation_result.all_violations,
    items.logged.validation_result.soft_signals,
    items.logged.raw_output_truncated_2000chars as rejected_output_truncated_2000chars,
    {{ as_number('items.logged.latency_s') }} as latency_s,
    items.logged.finish_reason,
    {{ as_integer('items.logged.prompt_chars') }} as prompt_chars,
    items.logged.prompt_sha256_12,
    {{ as_flag('items.logged.used_reasoning_fallback') }} as used_reasoning_fallback
from items
