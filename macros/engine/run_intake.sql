{# Lands the logs through the function that `rolecall.dbt_plugin` registers, which is told what this
   command will store. building/plain_dbt.py has the rules. #}
{% macro run_intake() -%}
    {% if execute and flags.WHICH in ('build', 'run', 'seed', 'test') %}
        {% set nodes = [] %}
        {% for node in (graph.nodes.values() | list) + (graph.functions.values() | list)
            if node.package_name == 'rolecall'
            and node.resource_type in ('model', 'seed', 'function')
            and node.config.materialized != 'ephemeral' %}
            {% do nodes.append([
                node.schema, node.alias, 'macro' if node.resource_type == 'function' else 'table',
                node.resource_type, node.unique_id in selected_resources,
                node.description[:30] if (node.config.persist_docs or {}).relation else '',
            ]) %}
        {% endfor %}
        {% set argument = tojson(none if flags.WHICH == 'test' else nodes) | replace("'", "''") %}
        {% set answer = fromjson(run_query("select rolecall_intake('" ~ argument ~ "')")[0][0]) %}
        {% if answer.refusal %}
            {{ exceptions.raise_database_error(answer.refusal) }}
        {% endif %}
        {% for schema, name in answer.dropped or [] %}
            {% do adapter.cache_dropped(api.Relation.create(target.database, schema, name)) %}
        {% endfor %}
        {% for note in answer.notes or [] %}
            {% do log(note, info=true) %}
        {% endfor %}
    {% endif %}
{%- endmacro %}
