{# One `union all` row for every table and macro that rolecall stores. Those of a project that
   installs it are the user's. #}
{% macro union_project_objects() -%}
    {% if execute and graph is mapping %}
        {% set keys = {} %}
        {% for test in graph.nodes.values() if test.get('test_metadata', {}).get('name') == 'unique_key' %}
            {% do keys.setdefault(test.attached_node, text_list(test.test_metadata.kwargs.columns)) %}
        {% endfor %}
        {% for node in (graph.nodes.values() | list) + (graph.functions.values() | list) %}
            {% set is_stored = node.package_name == 'rolecall' and node.config.materialized != 'ephemeral' %}
            {% if is_stored and node.resource_type in ('model', 'seed', 'function') %}
                union all
                select
                    '{{ node.schema }}',
                    '{{ node.alias }}',
                    '{{ "macro" if node.resource_type == "function" else "table" }}',
                    {{ keys.get(node.unique_id, 'null') }}
            {% endif %}
        {% endfor %}
    {% endif %}
{%- endmacro %}

{# The names of the columns whose `meta` says `free_text`, each as a further row. #}
{% macro union_free_text_columns() -%}
    {% if execute and graph is mapping %}
        {% for node in graph.nodes.values() if node.resource_type == 'model' %}
            {% for column in node.columns.values() if column.config.meta.get('free_text') %}
                union
                select '{{ column.name }}'
            {% endfor %}
        {% endfor %}
    {% endif %}
{%- endmacro %}
