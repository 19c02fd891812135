{{ config(materialized='ephemeral') }}

{% set counts = [
    'packet_count', 'trajectory_passed', 'independent_end_task_passed',
    'primary_routing_decisions', 'raw_routing_decisions', 'suppressed_by_budget',
    'infrastructure_affected',
] %}
{% set shape = {
    'router_name': 'string', 'router_version': 'string', 'domain_results': ['string'],
} %}

with files as (
    {{ routing_records('routing_submissions', shape) }}
),

items as (
    select
        files.source_file,
        files.record_number,
        generate_subscripts(files.logged.domain_results, 1) as item_number,
        unnest(files.logged.domain_results) as item
    from files
)

select
    source_file,
    record_number,
    files.logged.router_name,
    files.logged.router_version,
    {{ json_text(json_or_null('items.item'), "'domain'") }} as domain,
    {% for name in counts %}
        try_cast({{ json_text(json_or_null('items.item'), "'" ~ name ~ "'") }} as double)
            as {{ name }},
    {% endfor %}
    items.item_number
from files
left join items using (source_file, record_number)
