{{ config(schema='reference') }}

{% set objects = [] %}
{% if execute %}
    {% for node in graph.nodes.values() if node.resource_type in ('model', 'seed') and node.config.materialized != 'ephemeral' %}
        {% do objects.append((node.schema, node.alias, 'table')) %}
    {% endfor %}
    {% for node in graph.functions.values() %}
        {% do objects.append((node.schema, node.alias, 'macro')) %}
    {% endfor %}
{% endif %}

select
    cast(null as string) as schema_name,
    cast(null as string) as object_name,
    cast(null as string) as object_type
where false
{% for schema_name, object_name, object_type in objects | sort %}
    union all
    select '{{ schema_name }}', '{{ object_name }}', '{{ object_type }}'
{% endfor %}
