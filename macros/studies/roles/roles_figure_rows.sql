{# Rows of `roles_figures`. `keys` are its columns that `relation` has, and each metric is one more. #}
{% macro roles_figure_rows(relation, keys, metrics) -%}
    select
        {{ keys }},
        unnest({{ metrics.split() }}) as metric,
        {{ explode_values(metrics.split(), 'double') }} as value
    from {{ relation }}
{%- endmacro %}

{# The chance that a standard normal variable is below z. This is Craig's integral, as in
   `student_two_tails`. #}
{% macro roles_normal_cdf(z) -%}
    (cast({{ z }} > 0 as double) + case when {{ z }} > 0 then -1 else 1 end * list_sum([
        exp(-pow({{ z }}, 2) * (1 + exp(-eighths / 4)) / 2) / cosh(eighths / 8)
        for eighths in generate_series(-320, 320)
    ]) / (16 * pi()))
{%- endmacro %}

{# The chance that chi-square exceeds `statistic`, by the series of the incomplete gamma function. #}
{% macro roles_chi_square_p(statistic, df) -%}
    case when {{ statistic }} = 0 then 1 else greatest(1 - list_sum([
        exp(
            ({{ df }} / 2 + term) * ln({{ statistic }} / 2) - {{ statistic }} / 2
            - lgamma({{ df }} / 2 + term + 1)
        )
        for term in generate_series(0, cast({{ statistic }} as bigint) + 100)
    ]), 0 * {{ statistic }}) end
{%- endmacro %}

{# The two-sample p-value of a largest gap between cumulative shares, by Kolmogorov's limit. #}
{% macro roles_kolmogorov_p(gap, n, m) -%}
    case when pow({{ gap }}, 2) * {{ n }} * {{ m }} / ({{ n }} + {{ m }}) < 0.01 then 1 else 2 * list_sum([
        pow(-1, term - 1) * exp(-2 * pow(term * {{ gap }}, 2) * {{ n }} * {{ m }} / ({{ n }} + {{ m }}))
        for term in generate_series(1, 100)
    ]) end
{%- endmacro %}
