{# Casts of logged values. Each gives null for what it cannot read, and none rounds. No real
   count or duration reaches 1e12, and a sum of such values could overflow. #}

{% macro as_flag(text) -%}
    case
        when {{ text }} is null then null
        when lower(trim({{ text }})) in ('true', '1', '1.0') then true
        when lower(trim({{ text }})) in ('false', '0', '0.0') then false
    end
{%- endmacro %}

{% macro as_grade(text) -%}
    cast({{ as_flag(text) }} as bigint)
{%- endmacro %}

{% macro as_integer(number) -%}
    case
        when {{ number }} = floor({{ number }}) and abs({{ number }}) < 1e12
            then cast({{ number }} as bigint)
    end
{%- endmacro %}

{% macro as_number(number) -%}
    case when abs({{ number }}) < 1e12 then {{ number }} end
{%- endmacro %}

{# A plain cast to timestamp would drop the offset instead of applying it. The year must come
   first and in full, or `01/03/25` would be a day in the year 1. #}
{% macro as_utc_timestamp(text) -%}
    case
        when regexp_matches(cast({{ text }} as string), '^\s*[0-9]{4}[-/ ]')
            then make_timestamp(epoch_us(try_cast({{ text }} as timestamptz)))
    end
{%- endmacro %}

{# The name and value of the first of a record's times that is logged and cannot be read. #}
{% macro unreadable_time(record, fields) -%}
    case
        {%- for field in fields %}
            {%- set text = 'cast(' ~ record ~ '.' ~ field ~ ' as string)' %}
            when trim({{ text }}) != '' and {{ as_utc_timestamp(text) }} is null
                then '{{ field }} = ' || left({{ text }}, 80)
        {%- endfor %}
    end
{%- endmacro %}
