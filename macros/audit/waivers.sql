{# A query for the waivers in the config file, in its order. #}
{% macro waivers_in(config_relation) -%}
    {%- set scope = finding_scope() -%}
    {%- set shape = dict.fromkeys(['check', 'reason'] + scope, 'string') -%}
    select
        waiver_number,
        waiver.check as check_name,
        waiver.reason,
        {% for part in scope %}waiver.{{ part }},{% endfor %}
        coalesce(waiver.{{ scope | join(', waiver.') }}) is not null as is_scoped
    from (
        select
            unnest(config.waivers) as waiver,
            generate_subscripts(config.waivers, 1) as waiver_number
        from (
            select {{ parse_json('record', {'waivers': [shape]}) }} as config
            from {{ config_relation }}
        ) as parsed
    ) as listed
{%- endmacro %}

{# One `union all` row for the name of every data test. #}
{% macro union_data_tests() -%}
    {% if execute and graph is mapping %}
        {% for node in graph.nodes.values() if node.resource_type == 'test' and node.package_name == 'rolecall' %}
            union all select '{{ node.name }}'
        {% endfor %}
    {% endif %}
{%- endmacro %}

{# Replaces dbt's own macro, so that a waived data test still runs and counts its rows, but only
   warns. It reads the landed config, since a test may run before any model of it is built. #}
{% macro get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) -%}
    select
        failures,
        should_warn,
        should_error and not exists (
            select 1 from ({{ waivers_in(source('landing', 'config')) }}) as waivers
            where waivers.check_name = '{{ model.name }}' and not waivers.is_scoped
        ) as should_error
    from ({{ dbt.default__get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) }}) as tested
{%- endmacro %}
