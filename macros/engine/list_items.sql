-- noqa: disable=LT02
{# In a select list: one row for each expression. Several of these in one select go in step. #}
{% macro explode_values(expressions, type) -%}
    unnest([
        {% for expression in expressions %}
            cast({{ expression }} as {{ type }}){{ ',' if not loop.last }}
        {% endfor %}
    ])
{%- endmacro %}
