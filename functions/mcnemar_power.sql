-- The number of discordant pairs, m, is binomial, and so is their split. Power is the mean over m
-- of the chance of rejecting given m. That chance is summed in full for the first likely m only:
-- one more pair changes the verdict only for a split on the edge of the rejection region, so each
-- later m costs one term for each tail.
select
    least((x_only + y_only) / n, 1) as rate,
    case when rate > 0 then least(x_only, y_only) / (x_only + y_only) else 0 end as share,
    {{ likely_reach('n * rate * (1 - rate)') }} as reach,
    greatest(floor(n * rate) - reach, 1)::bigint as fewest,
    least(ceil(n * rate) + reach, n)::bigint as most,
    {{ mcnemar_critical_count('fewest') }} as first_critical,
    {{ likely_reach('fewest * share * (1 - share)') }} as split_reach,
    list_sum([
        case
            when least(k, fewest - k) > first_critical then 0
            else {{ binomial_chance('k', 'fewest', 'share') }}
        end
        for k in generate_series(
            (fewest * share - split_reach)::bigint, (fewest * share + split_reach)::bigint
        )
    ]) as first_rejection,
    -- From m to m + 1 pairs, the critical count stays or grows by one. If it stays, an edge split
    -- leaves the region when the new pair joins its minority. If it grows, an edge split enters
    -- unless the new pair does.
    [
        {
            'm': m,
            'critical': {{ mcnemar_critical_count('m + 1') }},
            'growth': {{ mcnemar_critical_count('m + 1') }} - {{ mcnemar_critical_count('m') }}
        }
        for m in range(fewest, most)
    ] as edges,
    [
        {
            'chance': {{ binomial_chance("edge['m'] + 1", 'n', 'rate') }},
            'rejection':
            (edge['growth'] - share)
            * {{ binomial_chance("edge['critical']", "edge['m']", 'share') }}
            + (edge['growth'] - (1 - share))
            * {{ binomial_chance("edge['m'] - edge['critical']", "edge['m']", 'share') }}
        }
        for edge in edges
    ] as changes,
    -- Two running sums: the chance of rejecting given m, and its mean so far.
    list_reduce(  -- noqa: PRS
        changes,
        lambda total, change: {
            'chance':
            total['chance'] + change['chance'] * (total['rejection'] + change['rejection']),
            'rejection': total['rejection'] + change['rejection']
        },
        {
            'chance': {{ binomial_chance('fewest', 'n', 'rate') }} * first_rejection,
            'rejection': first_rejection
        }
    ) as totals,
    least(greatest(totals['chance'], 0), 1) as chance_of_rejecting
where
    {{ are_counts(['n']) }} and n > 0
    and x_only >= 0 and y_only >= 0
    and x_only + y_only <= n * (1 + 1e-12)  -- Fractional counts may overshoot by rounding.
