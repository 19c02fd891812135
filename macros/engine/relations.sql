{# Text that `rolecall.dbt_plugin` sets on each connection. #}
{% macro session_variable(name) -%}
    cast(getvariable('{{ name }}') as string)
{%- endmacro %}

{# Hooks for a model that streams long text past a small table, which it names last in each join.
   DuckDB cannot estimate how many rows pass a filter on parsed JSON, and would otherwise hold the
   text in its hash table: gigabytes, spilled to disk. #}
{% macro join_as_written() -%}
    set disabled_optimizers = 'join_order,build_side_probe_side'
{%- endmacro %}

{% macro join_as_optimized() -%}
    reset disabled_optimizers
{%- endmacro %}
