{# A score on Inspect's own scale, on which a partial answer is a half; null if it is not on it. #}
{% macro inspect_number(text) -%}
    case
        when lower({{ text }}) in ('c', 'true', 'yes') then 1
        when lower({{ text }}) = 'p' then 0.5
        when lower({{ text }}) in ('i', 'n', 'false', 'no') then 0
        else {{ as_number('try_cast(' ~ text ~ ' as double)') }}
    end
{%- endmacro %}


{# 1 or 0 by the pass rule in `options`, whose passing values are in `listed`; null if neither. #}
{% macro inspect_verdict(text) -%}
    cast(
        case
            when options.at_least is not null then {{ inspect_number(text) }} >= options.at_least
            when len(options.passes) > 0
                then {{ inspect_spelling(text) }} in (
                    select {{ inspect_spelling('listed.pass_value') }} from listed
                )
            when {{ inspect_number(text) }} in (0, 1) then {{ inspect_number(text) }} = 1
        end as bigint
    )
{%- endmacro %}


{# One spelling for values that mean the same, such as C, true and 1.0. #}
{% macro inspect_spelling(text) -%}
    case
        when lower({{ text }}) = 'n' then 'n'
        else coalesce(cast({{ inspect_number(text) }} as string), lower({{ text }}))
    end
{%- endmacro %}


{# A row for each item of a list that intake split off, with the item parsed as `logged`. #}
{% macro inspect_items(list_name, shape) -%}
    select
        source_file,
        record_number,
        position,
        {{ parse_json('record', shape) }} as logged
    from {{ source('inspect_landing', 'inspect_samples_' ~ list_name) }}
{%- endmacro %}
