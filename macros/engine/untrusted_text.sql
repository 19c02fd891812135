{# Text that should hold JSON, or null if it does not. `parse_json` would raise. #}
{% macro json_or_null(text) -%}
    cast(try_cast({{ text }} as json) as string)
{%- endmacro %}
