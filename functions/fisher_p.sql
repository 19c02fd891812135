-- With the margins fixed, a table is the observed one with `shift` added to a and d and taken from
-- b and c. The p-value is the share of the chance held by tables no likelier than the observed.
select
    a + b + c + d as n,
    lgamma(a + b + 1) + lgamma(c + d + 1) + lgamma(a + c + 1) + lgamma(b + d + 1)
    - lgamma(n + 1) as log_margins,
    log_margins - lgamma(a + 1) - lgamma(b + 1) - lgamma(c + 1) - lgamma(d + 1) as log_observed,
    (b * c - a * d) / n as mean_shift,
    -- By Hoeffding's inequality, tables beyond this hold under 1e-15 of the observed one's chance.
    sqrt(least(a + b, c + d, a + c, b + d) * (36 - log_observed) / 2) as reach,
    [
        log_margins - lgamma(a + shift + 1) - lgamma(b - shift + 1)
        - lgamma(c - shift + 1) - lgamma(d + shift + 1)
        for shift in generate_series(
            greatest(-a, -d, floor(mean_shift - reach))::bigint,
            least(b, c, ceil(mean_shift + reach))::bigint
        )
    ] as log_chances,
    -- The allowance keeps tables that are as likely as the observed one but for rounding.
    list_sum([exp(term) for term in log_chances if term <= log_observed + 1e-7])
    / list_sum([exp(term) for term in log_chances]) as p
where {{ are_counts(['a', 'b', 'c', 'd']) }} and a + b + c + d > 0
