{# The integral from `start` to `stop` of `integrand`, an expression in `angle`, by Simpson's
   rule over an even number of steps. For the bodies of stored functions. #}
{% macro simpson_integral(integrand, start, stop, n_steps) -%}
    ({{ stop }} - {{ start }}) / {{ 3 * n_steps }} * list_sum([
        case when node in (0, {{ n_steps }}) then 1 else 2 + 2 * (node % 2) end
        * {{ integrand | replace(
            'angle', '(' ~ start ~ ' + (' ~ stop ~ ' - ' ~ start ~ ') * node / ' ~ n_steps ~ ')'
        ) }}
        for node in generate_series(0, {{ n_steps }})
    ])
{%- endmacro %}

{#
The steps that find the 2.5% point of Beta(k + 1/2, n - k + 1/2) as an angle whose squared sine is
the rate. On that scale the density is smooth and log-concave, and holds less than 1e-14 below
`onset`. Newton's method starts at its peak, from where it cannot overshoot.
#}
{% macro jeffreys_angle_steps(successes) -%}
    {% set density -%}
        exp(
            log_scale + 2 * hits * ln(greatest(sin(angle), 1e-300))
            + 2 * (n - hits) * ln(greatest(cos(angle), 1e-300))
        )
    {%- endset %}
    {{ successes }} as hits,
    ln(2) + lgamma(n + 1) - lgamma(hits + 0.5) - lgamma(n - hits + 0.5) as log_scale,
    asin(sqrt(hits / n)) as peak,
    greatest(peak - 6 / sqrt(n), 0) as onset,
    list_reduce(  -- noqa: PRS
        [attempt::double for attempt in generate_series(1, 8)],
        lambda guess, unused:
        guess - ({{ simpson_integral(density, 'onset', 'guess', 200) }} - 0.025)
        / {{ density | replace('angle', 'guess') }},
        peak
    ) as limit_angle,
{%- endmacro %}
