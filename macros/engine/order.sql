{# An aggregate that is equal for two groups with the same values in any order. It may change with
   the engine's version, so compare it only within one build. #}
{% macro set_digest(value) -%}
    md5(cast(sum(case when {{ value }} is not null then hash({{ value }}) end) as string))
{%- endmacro %}

{# Text that sorts as people count, with `week9` before `week10`. Digits that run into a letter, as
   in a hash or in `14b`, are part of a name. #}
{% macro natural_order(text) -%}
    regexp_replace(
        regexp_replace({{ text }}, '\d+([^\pL\d]|$)', repeat('0', 20) || '\0', 'g'),
        '0*(\d{20})', '\1', 'g'
    )
{%- endmacro %}
