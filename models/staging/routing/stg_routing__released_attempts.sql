{{ config(materialized='ephemeral') }}

{% set identity = {
    'packet_id': 'string', 'domain': 'string', 'run_id': 'string', 'router_model': 'string',
    'executor_model': 'string', 'max_calls': 'double',
    'decision_sequence_json': 'string', 'event_sequence_json': 'string', 'steps': 'string',
    '_metadata': {'version': 'string'},
} %}

with table_results as (
    {{ routing_records('routing_table_results') }}
),

table_rows as (
    {{ routing_records('routing_table_trajectories', identity) }}
),

packets as (
    {{ routing_records('routing_packets', identity) }}
),

episodes as (
    select
        'release_table' as source_kind,
        table_rows.*,
        table_results.record as result,
        {{ json_or_null('table_rows.logged.decision_sequence_json') }} as decisions,
        {{ json_or_null('table_rows.logged.event_sequence_json') }} as events
    from table_rows
    left join table_results on table_rows.table_key = table_results.table_key

    union all

    -- An explorer packet is its own result, and each step is a decision and its event in one.
    select
        'explorer' as source_kind,
        packets.*,
        packets.record as result,
        {{ json_or_null('packets.logged.steps') }} as decisions,
        {{ json_or_null('packets.logged.steps') }} as events
    from packets
)

select
    episodes.attempt_id,
    episodes.source_kind,
    episodes.source_file,
    episodes.source_line,
    episodes.table_key,
    regexp_replace(episodes.logged._metadata.version, '^v', '') as logged_release,
    episodes.logged.run_id,
    episodes.logged.domain,
    episodes.logged.packet_id,
    episodes.logged.router_model as router,
    episodes.logged.executor_model as executor,
    {{ as_integer('episodes.logged.max_calls') }} as max_calls,
    false as states_logged,
    episodes.decisions is null or episodes.events is null as is_damaged,
    episodes.result,
    coalesce(json_exists(episodes.result, '$.independent_end_task_passed'), false)
        as is_evaluated,
    {{ json_text('episodes.result', "'independent_end_task_passed'") }} as trusted_result,
    {{ parse_json('episodes.decisions', ['string']) }} as decision_items,
    {{ parse_json('episodes.events', ['string']) }} as event_items
from episodes
