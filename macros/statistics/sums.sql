{# Sums of doubles that repeat, whichever thread adds first. #}

{# Of amounts that people count in decimals, such as dollars and seconds. It keeps 12. #}
{% macro repeatable_sum(number) -%}
    cast(sum(cast({{ number }} as decimal(38, 12))) as double)
{%- endmacro %}


{# The same, but unknown if any term is, so that a gap never passes for a saving. #}
{% macro sum_if_complete(number, type='bigint') -%}
    case
        when count({{ number }}) = count(*)
            then cast({{ repeatable_sum(number) }} as {{ type }})
    end
{%- endmacro %}


{# Of terms up to about 1. It keeps 22 decimals: enough for a square to lose nothing. #}
{% macro fine_sum(number, over=none) -%}
    cast(sum(cast(({{ number }}) * pow(2, 76) as hugeint)){{ ' over ' ~ over if over }} as double) / pow(2, 76)
{%- endmacro %}


{# What brings the terms of a group near 1. It is a power of two, so dividing by it loses nothing. #}
{% macro scale_of(number) -%}
    pow(2, floor(log2(coalesce(nullif(max(abs({{ number }})), 0), 1))))
{%- endmacro %}


{# Of terms of any size. It holds them all in memory, so it suits small groups. #}
{% macro sorted_sum(number) -%}
    list_sum(list_sort(list({{ number }})))
{%- endmacro %}


{# A sum or difference of numbers up to `size`, with what is only rounding error taken for none. #}
{% macro settled(result, size) -%}
    case when abs({{ result }}) < 1e-12 * {{ size }} then 0 else {{ result }} end
{%- endmacro %}


{# Y less X. #}
{% macro settled_difference(x, y) -%}
    {{ settled(y ~ ' - ' ~ x, 'greatest(abs(' ~ x ~ '), abs(' ~ y ~ '))') }}
{%- endmacro %}
