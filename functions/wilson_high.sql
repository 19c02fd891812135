select 1 - {{ wilson_lower_limit('n - k', 'n') }} as high
where {{ are_counts(['k', 'n']) }} and n > 0 and k <= n
