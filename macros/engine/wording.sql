{# A message for people, from text in which each `{...}` holds a column:
     {name}          as it is            {k of n}        12 of 1,600 (0.8%)
     {n:count}       1,600               {share:percent} 12.5%
     {delta:points}  +2.3                {p:p}           0.00210 or 7.8e-45
     {mean:number}   0.542 or 16,218     {delta:signed}  +0.542
     {mark:exact}    7.5, for a number that was logged or declared, and not computed
   In a check, {x_name} and {y_name} are the sides of a pair, and {winner:side} is a column that
   holds one of those two. Line breaks become spaces, and a null is written as "unknown". #}
{% macro message(text) -%}
    {%- set pieces = (text.split() | join(' ')).replace("'", "''").split('{') -%}
    concat('{{ pieces[0] }}'
    {%- for piece in pieces[1:] -%}
        {%- set field, rest = piece.split('}') -%}
        , coalesce({{ worded(field) }}, 'unknown'), '{{ rest }}'
    {%- endfor -%}
    )
{%- endmacro %}

{# A test holds these spellings equal to those of rolecall/outputs/numbers.py. #}
{% macro worded(field) -%}
    {%- set column, _, style = field.partition(':') -%}
    {%- if ' of ' in field -%}
        {%- set k, n = field.split(' of ') -%}
        printf('%,d of %,d', {{ k }}, {{ n }})
        || coalesce(' (' || {{ worded_rate(ratio(k, n)) }} || ')', '')
    {%- elif field in ('x_name', 'y_name') -%}
        {{ stand_in(field[0]) }}
    {%- elif style == 'side' -%}
        case {{ column }} when x_name then {{ stand_in('x') }} when y_name then {{ stand_in('y') }} end
    {%- elif style == 'count' -%}
        printf('%,d', {{ column }})
    {%- elif style == 'percent' -%}
        {{ worded_rate(column) }}
    {%- elif style == 'points' -%}
        if({{ column }} = 0, '0.0', printf('%+.1f', {{ percent(column) }}))
    {%- elif style == 'p' -%}
        case
            when {{ column }} < 1e-300 then '<1e-300'
            when {{ column }} < 0.001 then printf('%.1e', cast({{ column }} as double))
            else {{ worded_amount(column) }}
        end
    {%- elif style == 'exact' -%}
        printf('%.12g', cast({{ column }} as double))
    {%- elif style in ('number', 'signed') -%}
        {{ worded_amount(column, '+' if style == 'signed' else '') }}
    {%- else -%}
        cast({{ column }} as string)
    {%- endif -%}
{%- endmacro %}

{# What holds the place of X or Y in a finding, so that `compare` can give the sides its own names.
   Unicode keeps these two code points for such use within a program. #}
{% macro stand_in(side) -%}
    chr({{ 64976 if side == 'x' else 64977 }})
{%- endmacro %}

{# The text with these two expressions for its stand-ins. A null leaves its stand-in alone. #}
{% macro with_sides(text, x='x_name', y='y_name') -%}
    replace(
        replace({{ text }}, {{ stand_in('x') }}, coalesce({{ x }}, {{ stand_in('x') }})),
        {{ stand_in('y') }}, coalesce({{ y }}, {{ stand_in('y') }})
    )
{%- endmacro %}

{# The same as a template for Python's `format`, in which other braces are doubled. #}
{% macro as_template(text) -%}
    {{ with_sides("regexp_replace(" ~ text ~ ", '([{}])', '\\1\\1', 'g')", "'{x}'", "'{y}'") }}
{%- endmacro %}

{# Rounding never turns "some" into none, or "most" into all. The ranges are those of the shares
   between 0 and 1 that `percent` takes to either end. #}
{% macro worded_rate(share) -%}
    case
        when {{ share }} between 1e-300 and 0.0004999995 then '<0.1%'
        when {{ share }} between 0.9994999995 and 1 - 1e-16 then '>99.9%'
        else printf('%.1f%%', {{ percent(share) }} + 0)
    end
{%- endmacro %}

{# Three significant digits, or the whole number if that has more. DuckDB's `%#.3g` drops zeros. #}
{% macro worded_amount(column, sign='') -%}
    {%- set value = 'cast(' ~ column ~ ' as double)' -%}
    {%- set exponent = "try_cast(split_part(printf('%.2e', " ~ value ~ "), 'e', 2) as int)" -%}
    case
        when {{ value }} = 0 then '0'
        when {{ exponent }} between 2 and 14 then printf('%{{ sign }},d', cast({{ value }} as bigint))
        when {{ exponent }} between -4 and 1
            then printf('%{{ sign }}.' || (2 - {{ exponent }}) || 'f', {{ value }})
        else printf('%{{ sign }}.2e', {{ value }})
    end
{%- endmacro %}

{# A share in percent, to one decimal. Halves go away from zero, so 133/400 is 33.3, as a reader
   would work it out. #}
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
