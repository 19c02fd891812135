{# A p under this is significant. It is no setting: every interval is the matching 95% one. #}
{% macro significance_level() -%}
    0.05
{%- endmacro %}


{# The 97.5% point of the standard normal law. #}
{% macro normal_975() -%}
    1.959963984540054::double
{%- endmacro %}


{# True when every named argument is a whole number and not negative. #}
{% macro are_counts(names) -%}
    {% for name in names -%}
        {{ name }} = abs(floor({{ name }})){{ ' and ' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# The chance of k successes in n trials; 0 for an impossible k. #}
{% macro binomial_chance(k, n, rate) -%}
    case
        when ({{ k }}) not between 0 and ({{ n }}) then 0
        when {{ rate }} = 0 or {{ rate }} = 1 then (({{ k }}) = ({{ n }}) * {{ rate }})::double
        else exp(
            lgamma({{ n }} + 1) - lgamma({{ k }} + 1) - lgamma({{ n }} - ({{ k }}) + 1)
            + ({{ k }}) * ln({{ rate }}) + ({{ n }} - ({{ k }})) * ln(1 - {{ rate }})
        )
    end
{%- endmacro %}


{#
How far from its mean a sum of independent terms can plausibly be, when each is within 2 of its
own mean. By Bernstein's inequality, the chance of being further is below 1e-13.
#}
{% macro likely_reach(variance) -%}
    ceil(8 * sqrt(greatest({{ variance }}, 0)) + 43)
{%- endmacro %}


{#
The lower 95% Wilson limit, in a form with no subtraction: exactly 0 at k = 0, and precise near
it. The upper limit is 1 less the lower limit of the failures.
#}
{% macro wilson_lower_limit(k, n) -%}
    2 * pow({{ k }}, 2) / {{ n }} / (
        2 * ({{ k }}) + pow({{ normal_975() }}, 2) + {{ normal_975() }}
        * sqrt(pow({{ normal_975() }}, 2) + 4 * ({{ k }}) * ({{ n }} - ({{ k }})) / {{ n }})
    )
{%- endmacro %}


{#
The largest minority among `discordant` pairs at which the exact McNemar test rejects;
negative when it cannot reject. This is the Cornish-Fisher expansion of a fair binomial's 2.5%
point. Its error shrinks so fast that the floor is exact, which a test checks count by count.
#}
{% macro mcnemar_critical_count(discordant) -%}
    floor((
        {{ discordant }} - 1 - {{ normal_975() }} * sqrt({{ discordant }})
        + (pow({{ normal_975() }}, 3) - {{ normal_975() }}) / 12 / sqrt({{ discordant }})
    ) / 2)
{%- endmacro %}


{# The chance that k draws from n, without replacement, all fall among `some` of them. #}
{% macro chance_all_among(some, n, k) -%}
    case
        when {{ some }} < {{ k }} then 0
        when {{ some }} = {{ n }} then 1
        else exp(
            lgamma({{ some }} + 1) - lgamma({{ some }} - {{ k }} + 1)
            - lgamma({{ n }} + 1) + lgamma({{ n }} - {{ k }} + 1)
        )
    end
{%- endmacro %}
