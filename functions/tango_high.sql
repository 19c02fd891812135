select
    {{ tango_steps(gained='x_only', lost='y_only') }},
    -lowest as high
where {{ are_counts(['n', 'x_only', 'y_only']) }} and n > 0 and x_only + y_only <= n
