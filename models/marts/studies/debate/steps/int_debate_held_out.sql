{{ config(materialized='ephemeral') }}

with recursive cohorts as (
    select distinct
        cohort,
        provenance
    from {{ ref('int_debate_fit_models') }}
),

families as (
    select
        cohort,
        cohorts.provenance,
        scores.family,
        scores.mean_alpha as x,
        100 * scores.mean_collapse as y
    from {{ ref('debate_family_scores') }} as scores
    inner join cohorts using (cohort)
),

totals as (
    select
        cohort,
        count(*) - 1 as n_others,
        {{ repeatable_sum('x') }} as x,
        {{ repeatable_sum('y') }} as y
    from families
    group by cohort
),

deviations as (
    select
        held.*,
        {% for axis in 'xy' %}
            (totals.{{ axis }} - held.{{ axis }}) / totals.n_others as mean_{{ axis }},
            others.{{ axis }} - mean_{{ axis }} as d{{ axis }},
        {% endfor %}
        held.x - mean_x as distance
    from families as held
    inner join totals on held.cohort = totals.cohort
    inner join families as others on held.cohort = others.cohort and held.family != others.family
),

-- The least-squares line through the other families, and the error of a prediction from it.
lines as (
    select
        cohort,
        provenance,
        family,
        y as observed_pct,
        count(*) + 1 as n,
        count(*) - 2 as df,
        {{ repeatable_sum('dx * dx') }} as sxx,
        {{ repeatable_sum('dx * dy') }} / sxx as slope,
        min(mean_y) + slope * min(distance) as predicted_pct,
        sqrt(
            greatest({{ repeatable_sum('dy * dy') }} - slope * slope * sxx, 0) / df
            * (1 + 1 / count(*) + pow(min(distance), 2) / sxx)
        ) as standard_error
    from deviations
    group by cohort, provenance, family, y
    having df > 0 and sxx > 0
),

-- Student's two-sided points, by Newton's method. From below, it cannot overshoot.
points as (
    select distinct
        df,
        unnest([80, 95]) as level,
        0 as step,
        cast(1 as double) as t
    from lines
    union all
    select
        df,
        level,
        step + 1 as step,
        t + ({{ student_two_tails('t', 'df') }} - 1 + level / 100)
        / (2 * {{ student_density('t', 'df') }}) as t
    from points
    where step < 10
),

intervals as (
    select
        lines.*,
        {% for level in [80, 95] %}
            {% set margin = 'lines.standard_error * points_' ~ level ~ '.t' %}
            lines.predicted_pct - {{ margin }} as lo{{ level }}_pct,
            lines.predicted_pct + {{ margin }} as hi{{ level }}_pct,
        {% endfor %}
        {{ centred_rank('lines.predicted_pct', 'lines.cohort') }} as predicted_rank,
        {{ centred_rank('lines.observed_pct', 'lines.cohort') }} as observed_rank
    from lines
    {% for level in [80, 95] %}
        inner join points as points_{{ level }}
            on
                lines.df = points_{{ level }}.df
                and points_{{ level }}.level = {{ level }}
                and points_{{ level }}.step = 10
    {% endfor %}
),

agreement as (
    select
        cohort,
        provenance,
        count(*) as n,
        {{ rank_correlation('predicted_rank', 'observed_rank') }} as rho
    from intervals
    group by cohort, provenance
)

{{ debate_fit_rows('intervals', "'held_out_plain/' || family", [
    'observed_pct', 'predicted_pct', 'lo80_pct', 'hi80_pct', 'lo95_pct', 'hi95_pct',
]) }}
union all
{{ debate_fit_rows('agreement', "'held_out_plain'", ['rho']) }}
