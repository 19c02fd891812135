{# A list of text from its JSON; null if that is not JSON. #}
{% macro parse_text_list(text) -%}
    from_json(case when json_valid({{ text }}) then {{ text }} end, '["string"]')
{%- endmacro %}

{% macro text_list(items) -%}
    [{% for item in items %}'{{ item }}'{{ ', ' if not loop.last else '' }}{% endfor %}]
{%- endmacro %}

{# Every column of a relation, with the MD5 digest in place of each of `columns`. #}
{% macro all_columns_digesting(alias, columns) -%}
    {{ alias }}.* replace ({% for name in columns %}md5({{ alias }}.{{ name }}) as {{ name }}{{ ', ' if not loop.last else '' }}{% endfor %})
{%- endmacro %}

{# In a from clause: one row for each of `columns` that is not null. #}
{% macro unpivot_non_null(relation, columns, name, value) -%}
    (unpivot {{ relation }} on {{ columns | join(', ') }} into name {{ name }} value {{ value }}) as unpivoted
{%- endmacro %}

{# Whether `words`, which are separated by spaces, include `word`. #}
{% macro has_word(words, word) -%}
    list_contains(string_split({{ words }}, ' '), {{ word }})
{%- endmacro %}
