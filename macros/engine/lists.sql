{% macro list_size(items) -%}
    len({{ items }})
{%- endmacro %}

{% macro distinct_items(items) -%}
    list_distinct({{ items }})
{%- endmacro %}

{% macro count_shared_items(left_items, right_items) -%}
    len(list_intersect({{ left_items }}, {{ right_items }}))
{%- endmacro %}

{# In a select list: one row for each item. Beside it, `explode_positions` counts them from 1. #}
{% macro explode(items) -%}
    unnest({{ items }})
{%- endmacro %}

{% macro explode_positions(items) -%}
    generate_subscripts({{ items }}, 1)
{%- endmacro %}
