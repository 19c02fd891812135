{{ config(materialized='ephemeral') }}

{% set key = 'provenance, benchmark_id, actor_model, arm, vs_arm' %}

-- One-sided tests look in the observed direction, so `more` is the side that won.
with contrasts as (
    select
        *,
        greatest(x_only, y_only) as more,
        least(x_only, y_only) as fewer,
        (x_only + y_only) / n as discordance
    from {{ ref('int_roles_recoveries') }}
    where benchmark_id = 'scibench' and x_only + y_only > 0
),

sizes as (
    select
        *,
        unnest(generate_series(1, n)) as m
    from contrasts
),

-- Each likely number of discordant pairs, m, and each split of them, with k against the winner.
splits as (
    select
        *,
        {{ binomial_chance('m', 'n', 'discordance') }} as chance_of_size,
        unnest(generate_series(0, m)) as k
    from sizes
    where chance_of_size > 1e-7
),

outcomes as (
    select
        *,
        chance_of_size * {{ binomial_chance('k', 'm', '(fewer / (more + fewer))') }} as chance,
        sum({{ binomial_chance('k', 'm', '0.5::double') }}) over (
            partition by {{ key }}, m order by k
        ) as tail,
        abs(m - 2 * k) as net
    from splits
    qualify chance > 1e-7
),

sums as (
    select
        {% for name, rejects in {
            'two_sided': 'least(k, m - k) <= ' ~ mcnemar_critical_count('m'),
            'one_sided': 'tail < 0.05',
            'wald': 'net > ' ~ normal_975() ~ ' * sqrt(m - net * net / n)',
            'bootstrap': function('paired_bootstrap_quantile')
                ~ '(n, least(k, m - k), greatest(k, m - k), 0.025) > 0',
        }.items() %}
            {{ repeatable_sum('case when ' ~ rejects ~ ' then chance else 0 end') }}
                as power_{{ name }},
        {% endfor %}
        {{ key }}
    from outcomes
    group by {{ key }}
),

-- The unpaired tests take the two arms' recovery rates as independent.
scores as (
    select
        sums.*,
        contrasts.both_right as recovery_both_right,
        (contrasts.more + contrasts.both_right) / contrasts.n as high,
        (contrasts.fewer + contrasts.both_right) / contrasts.n as low,
        sqrt((high + low) * (1 - (high + low) / 2) / contrasts.n) as pooled,
        nullif(sqrt((high * (1 - high) + low * (1 - low)) / contrasts.n), 0) as unpooled,
        (contrasts.more - contrasts.fewer) / sqrt(contrasts.more + contrasts.fewer)
        - {{ normal_975() }} as z_normal,
        (high - low - {{ normal_975() }} * pooled) / unpooled as z_unpaired,
        (high - low - 1.6448536 * pooled) / unpooled as z_unpaired_one_sided
    from sums
    inner join contrasts using ({{ key }})
),

powers as (
    select
        {% for name in ['normal', 'unpaired', 'unpaired_one_sided'] %}
            {{ roles_normal_cdf('z_' ~ name) }} as power_{{ name }},
        {% endfor %}
        *
    from scores
)

{{ roles_figure_rows('powers', key, 'recovery_both_right power_two_sided power_one_sided
    power_normal power_bootstrap power_wald power_unpaired power_unpaired_one_sided') }}
