{# A list of text from its JSON; null if that is not JSON. #}
{% macro parse_text_list(text) -%}
    from_json(case when json_valid({{ text }}) then {{ text }} end, '["string"]')
{%- endmacro %}

{# In a select list: one row for each of `rows`, which map column names to SQL expressions. #}
{% macro explode_rows(rows) -%}
    unnest([
        {% for row in rows %}
            struct_pack(
                {% for name, value in row.items() %}
                    {{ name }} := {{ value }}{{ ',' if not loop.last }}
                {% endfor %}
            ){{ ',' if not loop.last }}
        {% endfor %}
    ], recursive := true)
{%- endmacro %}

{# Whether `words`, which are separated by spaces, include `word`. #}
{% macro has_word(words, word) -%}
    list_contains(string_split({{ words }}, ' '), {{ word }})
{%- endmacro %}
