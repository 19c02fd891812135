{#
The chance that Student's t lies further from 0 than `t`. This is Craig's integral for the tail,
with tan(angle) = exp(u), summed in steps of 1/8 in u. The integrand is smooth and positive, so the
sum is exact to rounding, and a tiny p keeps its precision.
#}
{% macro student_two_tails(t, df) -%}
    list_sum([
        pow(1 + pow({{ t }}, 2) / {{ df }} * (1 + exp(-eighths / 4)), -{{ df }} / 2)
        / cosh(eighths / 8)
        for eighths in generate_series(-320, 320)
    ]) / (8 * pi())
{%- endmacro %}


{% macro student_density(t, df) -%}
    exp(lgamma(({{ df }} + 1) / 2) - lgamma({{ df }} / 2)) / sqrt({{ df }} * pi())
    * pow(1 + pow({{ t }}, 2) / {{ df }}, -({{ df }} + 1) / 2)
{%- endmacro %}
