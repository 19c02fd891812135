{# The first group of a pattern that is itself a column; null if the pattern does not match. #}
{% macro first_group(text, pattern) -%}
    nullif(regexp_extract({{ text }}, {{ pattern }}, 1), '')
{%- endmacro %}

{# Where an item first comes in a list, from 1; null if it is not there. #}
{% macro place_in_list(items, item) -%}
    list_position({{ items }}, {{ item }})
{%- endmacro %}
