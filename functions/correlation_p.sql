-- With t = rho sqrt(df / (1 - rho^2)), the two tails of Student's law are the share of the
-- integral of sin^(df - 1) over a right angle that lies below acos(|rho|).
select
    acos(least(abs(rho), 1)) as reach,
    2 * exp(lgamma((df + 1) / 2) - lgamma(df / 2) - lgamma(0.5)) as scaling,
    least(scaling * {{ simpson_integral('pow(sin(angle), df - 1)', '0', 'reach', 2000) }}, 1) as p
where {{ are_counts(['df']) }} and df >= 1 and abs(rho) <= 1 + 1e-9
