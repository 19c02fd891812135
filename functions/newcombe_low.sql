select
    {{ newcombe_steps(gained='y_only', lost='x_only') }},
    greatest((y_only - x_only) / n - margin, -1) as low
where
    {{ are_counts(['both_right', 'x_only', 'y_only', 'both_wrong']) }}
    and both_right + x_only + y_only + both_wrong > 0
