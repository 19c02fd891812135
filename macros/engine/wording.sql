{# A message for people, from text in which each `{...}` holds a column:
     {name}          as it is            {k of n}        12 of 1,600 (0.8%)
     {n:count}       1,600               {share:percent} 12.5%
     {delta:points}  +2.3                {p:p}           0.0021 or 7.8e-45
     {mean:number}   0.542 or 16,218     {delta:signed}  +0.542
   Line breaks become spaces, and a null is written as "unknown". #}
{% macro message(text) -%}
    {%- set pieces = (text.split() | join(' ')).replace("'", "''").split('{') -%}
    concat('{{ pieces[0] }}'
    {%- for piece in pieces[1:] -%}
        {%- set field, rest = piece.split('}') -%}
        , coalesce({{ worded(field) }}, 'unknown'), '{{ rest }}'
    {%- endfor -%}
    )
{%- endmacro %}

{% macro worded(field) -%}
    {%- set column, _, style = field.partition(':') -%}
    {%- if ' of ' in field -%}
        {%- set k, n = field.split(' of ') -%}
        printf('%,d of %,d', {{ k }}, {{ n }})
        || coalesce(printf(' (%.1f%%)', {{ percent(ratio(k, n)) }}), '')
    {%- elif style == 'count' -%}
        printf('%,d', {{ column }})
    {%- elif style == 'percent' -%}
        printf('%.1f%%', {{ percent(column) }})
    {%- elif style == 'points' -%}
        printf('%+.1f', {{ percent(column) }})
    {%- elif style == 'p' -%}
        printf('%.2g', {{ column }})
    {%- elif style in ('number', 'signed') -%}
        {%- set sign = '+' if style == 'signed' -%}
        case
            when abs({{ column }}) between 999.5 and 1e15
                then printf('%{{ sign }},d', cast({{ column }} as bigint))
            else printf('%{{ sign }}.3g', cast({{ column }} as double))
        end
    {%- else -%}
        cast({{ column }} as string)
    {%- endif -%}
{%- endmacro %}

{# A share in percent, to one decimal. Halves go away from zero, so 133/400 is 33.3, as a reader
   would work it out. A test holds it equal to `percent` in rolecall/common/values.py. #}
{% macro percent(share) -%}
    round(round(1000 * cast({{ share }} as double), 6)) / 10
{%- endmacro %}

{# An aggregate: the first few distinct values, and how many more there are. #}
{% macro name_some(text, limit=3) -%}
    concat(
        array_to_string(list_sort(list_distinct(list({{ text }})))[1:{{ limit }}], ', '),
        case
            when count(distinct {{ text }}) > {{ limit }}
                then ' and ' || (count(distinct {{ text }}) - {{ limit }}) || ' more'
        end
    )
{%- endmacro %}

{# One row for each whole number from 1 to `last`, in a column called `step`. #}
{% macro steps(last) -%}
    (select unnest(generate_series(1, {{ last }})) as step)
{%- endmacro %}
