{# The first group of a pattern that is itself a column; null if the pattern does not match. #}
{% macro first_group(text, pattern) -%}
    nullif(regexp_extract({{ text }}, {{ pattern }}, 1), '')
{%- endmacro %}
