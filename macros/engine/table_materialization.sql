{# dbt's own builds each table under another name and renames it, which takes twice the statements.
   Here the drop and the create are one transaction, so a failure still leaves the old table. A
   project that installs this one keeps dbt's own. #}
{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% if model['language'] == 'python' %}
        {{ return(dbt.materialization_table_duckdb()) }}
    {% endif %}
    {% set relation, existing = this.incorporate(type='table'), load_cached_relation(this) %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% call statement('main') %}
        {% if existing %}drop {{ existing.type }} {{ existing }};{% endif %}
        {{ create_table_as(false, relation, compiled_code) }}
    {% endcall %}
    {% do create_indexes(relation) %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do persist_docs(relation, model) %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
