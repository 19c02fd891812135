select
    {{ newcombe_steps(gained='x_only', lost='y_only') }},
    least((y_only - x_only) / n + margin, 1) as high
where
    {{ are_counts(['both_right', 'x_only', 'y_only', 'both_wrong']) }}
    and both_right + x_only + y_only + both_wrong > 0
