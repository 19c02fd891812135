{# Stops the build with `message`, a SQL expression, on any row that reaches it. #}
{% macro fail_with(message) -%}
    error({{ message }})
{%- endmacro %}
