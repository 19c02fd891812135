-- noqa: disable=LT02
{# The item at a position counted from 1, or from the end if negative. Null if there is none. #}
{% macro item_at(items, position) -%}
    list_extract({{ items }}, {{ position }})
{%- endmacro %}

{# In a select list: one row for each expression. Several of these in one select go in step. #}
{% macro explode_values(expressions, type) -%}
    unnest([
        {% for expression in expressions %}
            cast({{ expression }} as {{ type }}){{ ',' if not loop.last }}
        {% endfor %}
    ])
{%- endmacro %}

{% macro split_text(text, separator) -%}
    string_split({{ text }}, '{{ separator }}')
{%- endmacro %}
