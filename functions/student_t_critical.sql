-- The Cornish-Fisher expansion of the 97.5% point, then Newton's method, which needs all four of
-- its steps only at one degree of freedom.
select
    {{ normal_975() }} + 2.372271 / df + 2.822499 / pow(df, 2) + 2.555850 / pow(df, 3)
    + 1.589534 / pow(df, 4) as expansion,
    list_reduce(  -- noqa: PRS
        [1e0, 2e0, 3e0, 4e0],
        lambda guess, unused:
        guess + ({{ student_two_tails('guess', 'df') }} - {{ significance_level() }})
        / (2 * {{ student_density('guess', 'df') }}),
        expansion
    ) as critical
where df > 0.999
