{# Uses a layer's schema name as it stands; dbt's default would give `main_staging`. A mart's private
   models lie in `steps/` and `checks/` beside it, and stay out of the public schema. That is
   `main` whatever the profile says, since the commands look there. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {%- set is_private = 'steps' in node.fqn[:-1] or 'checks' in node.fqn[:-1] -%}
    {{ custom_schema_name or ('intermediate' if is_private else 'main') }}
{%- endmacro %}
