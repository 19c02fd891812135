{# Of two lists without repeats. A search is quicker than hashing, until the lists grow long. #}
{% macro count_shared_items(left_items, right_items) -%}
    case
        when len({{ right_items }}) <= 100
            then len(list_filter({{ left_items }}, lambda item: list_contains({{ right_items }}, item)))
        else len(list_intersect({{ left_items }}, {{ right_items }}))
    end
{%- endmacro %}

{# In a select list: the whole row as two lists of text, for `field_named` to read. A map would take
   six times as long to make. #}
{% macro row_as_fields() -%}
    list_value(unpack(alias(columns(*)))) as field_names,
    list_value(unpack(cast(columns(*) as string))) as field_values
{%- endmacro %}

{# Null if the row has no such column. #}
{% macro field_named(name) -%}
    field_values[list_position(field_names, {{ name }})]
{%- endmacro %}
