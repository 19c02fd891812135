{# Lands the trace folder through the function that `rolecall.dbt_plugin` registers. #}
{% macro run_intake() -%}
    {% if flags.WHICH in ('build', 'run') %}select rolecall_intake(){% endif %}
{%- endmacro %}
