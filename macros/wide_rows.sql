{# Every row of the named marts as JSON, for `figures` to pick its columns from by name. #}
{% macro wide_rows(marts) -%}
    {% for mart in marts %}
        select
            '{{ mart }}' as mart,
            {{ row_as_json('wide') }} as fields
        from {{ ref(mart) }} as wide
        {{ 'union all' if not loop.last }}
    {% endfor %}
{%- endmacro %}
