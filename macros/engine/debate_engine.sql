{# Stops the build with `message`, a SQL expression, on any row that reaches it. #}
{% macro fail_with(message) -%}
    error({{ message }})
{%- endmacro %}

{# The item at a position counted from 1, or from the end if negative. Null if there is none. #}
{% macro item_at(items, position) -%}
    list_extract({{ items }}, {{ position }})
{%- endmacro %}

{# The whole numbers from `first` to `last`, as a list. #}
{% macro whole_numbers(first, last) -%}
    generate_series({{ first }}, {{ last }})
{%- endmacro %}

{% macro split_text(text, separator) -%}
    string_split({{ text }}, '{{ separator }}')
{%- endmacro %}
