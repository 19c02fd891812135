{# A struct from JSON text. `shape` maps each key to a type, a nested shape or a one-item list.
   Declare flags as `string` and counts as `double`, then use `as_flag` and `as_integer`: the
   engine's own casts would turn 2 into true and 2.6 into 3. #}
{% macro parse_json(column, shape) -%}
    from_json({{ column }}, '{{ shape | tojson }}')
{%- endmacro %}

{# The value of a top-level key, as text. `key` is a SQL expression. #}
{% macro json_text(column, key) -%}
    json_extract_string({{ column }}, '/' || {{ key }})
{%- endmacro %}
