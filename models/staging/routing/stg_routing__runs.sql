{{ config(materialized='ephemeral') }}

{% set config_shape = {
    'domain': 'string', 'max_calls': 'double', 'selected_packets': ['string'],
    'router': {'type': 'string', 'model': 'string'}, 'executor': {'model': 'string'},
} %}

with configs as (
    {{ routing_records('routing_configs', config_shape) }}
),

freezes as (
    {{ routing_records('routing_freezes', {'unchanged': 'string'}) }}
),

reports as (
    {{ routing_records('routing_reports', {'run_id': 'string'}) }}
)

select
    configs.folder as run_folder,
    configs.source_file,
    reports.logged.run_id,
    configs.logged.domain,
    -- A baseline policy has no model.
    coalesce(nullif(configs.logged.router.model, ''), configs.logged.router.type) as router,
    configs.logged.executor.model as executor,
    {{ as_integer('configs.logged.max_calls') }} as max_calls,
    configs.logged.selected_packets,
    {{ as_flag('freezes.logged.unchanged') }} as stayed_frozen
from configs
left join freezes on configs.folder = freezes.folder
left join reports on configs.folder = reports.folder
