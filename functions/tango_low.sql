select
    {{ tango_steps(gained='y_only', lost='x_only') }},
    lowest as low
where {{ are_counts(['n', 'x_only', 'y_only']) }} and n > 0 and x_only + y_only <= n
