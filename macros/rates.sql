{# Null, not 0 or infinity, when there is nothing to divide by. #}
{% macro ratio(numerator, denominator) -%}
    cast({{ numerator }} as double) / nullif({{ denominator }}, 0)
{%- endmacro %}

{# Three columns: the rate, and `_low` and `_high` for its 95% Wilson interval. Wilson's interval
   needs independent runs, so it is null where the condition `is_clustered` holds. #}
{% macro rate_with_interval(name, numerator, denominator, is_clustered='false') -%}
    {{ ratio(numerator, denominator) }} as {{ name }}
    {%- for end in ['low', 'high'] %},
        case
            when not {{ is_clustered }}
                then {{ function('wilson_' ~ end) }}({{ numerator }}, {{ denominator }})
        end as {{ name }}_{{ end }}
    {%- endfor %}
{%- endmacro %}

{# The same for the cell `cells`: with repeats or clusters, its rate and interval are those of
   `int_clustered_rates`, joined as `clustered_<name>`. The plain ratio stands wherever the two
   differ only by rounding. #}
{% macro rate_with_clustered_interval(name, numerator, denominator) -%}
    case
        when abs(clustered_{{ name }}.rate - {{ ratio(numerator, denominator) }}) > 1e-12
            then clustered_{{ name }}.rate
        else {{ ratio(numerator, denominator) }}
    end as {{ name }}
    {%- for end in ['low', 'high'] %},
        case
            when not cells.is_clustered
                then {{ function('wilson_' ~ end) }}({{ numerator }}, {{ denominator }})
            when {{ numerator }} is not null then clustered_{{ name }}.rate_{{ end }}
        end as {{ name }}_{{ end }}
    {%- endfor %}
{%- endmacro %}

{# How many rows meet the condition; null when it is unknown on every row. #}
{% macro count_true(condition) -%}
    cast(sum(cast({{ condition }} as bigint)) as bigint)
{%- endmacro %}

{# The sum of known counts, as a type that every client reads; null when none is known. #}
{% macro total(count) -%}
    cast(sum({{ count }}) as bigint)
{%- endmacro %}

{# The value on runs whose first pass was wrong, and null on the rest, which aggregates skip. #}
{% macro if_wrong(value) -%}
    case when first_pass_wrong then {{ value }} end
{%- endmacro %}

{# 1 if a run with a wrong first pass passed within so many verdicts, 0 if not; otherwise null. #}
{% macro recovered_within(run, n_verdicts) -%}
    case
        when {{ run }}.first_pass_wrong and {{ run }}.submissions + {{ n_verdicts }} is not null
            then cast(coalesce({{ run }}.first_passing_verdict <= {{ n_verdicts }}, false) as bigint)
    end
{%- endmacro %}
