-- Twice the smaller tail of a fair binomial. The terms are all positive, so a tiny p keeps its
-- precision, and those left out are below 1e-17 of the largest.
select
    x_only + y_only as discordant,
    least(x_only, y_only)::bigint as minority,
    greatest(minority - ceil(4.5 * sqrt(discordant)), 0)::bigint as fewest,
    case
        when abs(x_only - y_only) <= 1 then 1  -- The two tails hold every outcome.
        else 2 * list_sum([
            {{ binomial_chance('k', 'discordant', '0.5::double') }}
            for k in generate_series(fewest, minority)
        ])
    end as p
where {{ are_counts(['x_only', 'y_only']) }}
