-- 1 less the lower limit of the failures.
select
    {{ jeffreys_angle_steps('n - k') }}
    pow(cos(limit_angle), 2) as high
where {{ are_counts(['k', 'n']) }} and n > 0 and k <= n
