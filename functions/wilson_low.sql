select {{ wilson_lower_limit('k', 'n') }} as low
where {{ are_counts(['k', 'n']) }} and n > 0 and k <= n
