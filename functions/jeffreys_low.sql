select
    {{ jeffreys_angle_steps('k') }}
    pow(sin(limit_angle), 2) as low
where {{ are_counts(['k', 'n']) }} and n > 0 and k <= n
