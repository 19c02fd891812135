-- What `difference_bootstrap_quantile` gives, for many pairs at once: contrasts with equal counts
-- share one law, and the search starts beside the normal approximation.
with recursive contrasts as (
    select
        * exclude (unit_errors, variance),
        dense_rank() over (order by n, x_only, y_only) as law
    from {{ ref('int_actor_contrasts') }}
    where method = 'mcnemar'
),

pairs as (
    select
        one.contrast_order,
        other.contrast_order as vs_contrast_order,
        one.law,
        other.law as vs_law
    from contrasts as one
    inner join contrasts as other
        on one.family = other.family and one.contrast_order < other.contrast_order
    where one.meets_later_actors
),

wanted as (
    select distinct
        law,
        vs_law
    from pairs
),

counts as (
    select distinct
        law,
        n,
        delta,
        x_only,
        y_only
    from contrasts
),

spectra as (
    select
        law,
        n,
        delta,
        (x_only + y_only - n * delta * delta) / n / n as variance,
        {{ bootstrap_law_steps() }}
    from counts
),

laws as materialized (
    select
        * exclude (waves),
        [{{ bootstrap_chance('lowest + place', '1') }} for place in range(width)] as chances,
        [{{ bootstrap_chance('lowest', 'place') }} for place in range(width + 1)] as cumulative
    from spectra
),

-- A difference is a whole number of `tick`s over n_1 * n_2. Skew and lumpiness move a quantile by
-- under two problems from the normal one; the search allows four.
guesses as (
    select
        wanted.law,
        wanted.vs_law,
        tails.level,
        gcd(one.n, other.n) as tick,
        one.n * other.n as scale,
        round(
            (other.delta - one.delta + tails.z * sqrt(greatest(one.variance + other.variance, 0)))
            * scale / tick
        )::bigint as guess,
        4 * greatest(one.n, other.n) // tick as reach
    from wanted
    inner join laws as one on wanted.law = one.law
    inner join laws as other on wanted.vs_law = other.law
    cross join (
        values (0.025::double, -{{ normal_975() }}), (0.975::double, {{ normal_975() }})
    ) as tails (level, z)
),

bisection as (
    select
        * exclude (guess, reach),
        guess - reach as below,
        guess + reach as above
    from guesses
    union all
    select
        * exclude (middle, shift, n_skipped, is_reached) replace (
            case when is_reached then below else middle end as below,
            case when is_reached then middle else above end as above
        )
    from (
        select
            halves.*,
            halves.middle + one.lowest - other.lowest + 1 as shift,
            greatest(-shift, 0) as n_skipped,
            -- The mean, over one's net count, of the chance that the other's is small enough.
            -- With equal sizes the two lists line up, which is many times quicker.
            case
                when one.n = other.n
                    then list_dot_product(
                        one.chances[n_skipped + 1:],
                        list_resize(
                            other.cumulative[shift + n_skipped + 1:],
                            greatest(one.width - n_skipped, 0),
                            1
                        )
                    )
                else list_sum([
                    one.chances[place + 1]  -- noqa: RF02
                    * other.cumulative[1 + least(other.width, greatest(0, floor(
                        (
                            (one.lowest + place) * other.n  -- noqa: RF02
                            + halves.middle * halves.tick
                        ) / one.n
                    )::bigint - other.lowest + 1))]
                    for place in range(one.width)
                ])
            end >= halves.level - 1e-12 as is_reached
        from (
            select
                *,
                (below + above) // 2 as middle
            from bisection
            where above > below + 1
        ) as halves
        inner join laws as one on halves.law = one.law
        inner join laws as other on halves.vs_law = other.law
    ) as tried
)

select
    pairs.contrast_order,
    pairs.vs_contrast_order,
    min(bisection.above * bisection.tick / bisection.scale) as ci_low,
    max(bisection.above * bisection.tick / bisection.scale) as ci_high
from bisection
inner join pairs using (law, vs_law)
where bisection.above = bisection.below + 1
group by pairs.contrast_order, pairs.vs_contrast_order
