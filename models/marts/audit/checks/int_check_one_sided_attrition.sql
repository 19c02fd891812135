-- Runs with only scores are never attrition and give no `delta`; `missing_scores` speaks for them.
{{ check(
    ref('int_pair_attrition'), about='pair',
    warn='case when is_one_sided then true when delta is not null then false end',
    severity=severity('abs(gap)', 'n_problems'),
    cause='affected_cell_id',
    summary="Ungraded runs: {x_n_lost of x_n_runs} in {x_name}, {y_n_lost of y_n_runs} in
        {y_name}.",
    detail=[
        "Fisher's p is {p:p}.",
        ('x_n_lost + y_n_lost > 0 and delta is not null', "Counting them as wrong, {y_name} less
            {x_name} is {delta:points} points; had they finished, it could be anything from
            {delta_worst_case:points} (worst case) to {delta_best_case:points} (best case)."),
        ('warns', "The contrast mixes dying with being wrong."),
    ],
    advice="Report these bounds with it, and look up the causes in `attrition_causes`.",
    passed="ungraded runs fall on neither side", itemise='is_itemised',
    needs="two arms with a pass or fail on the same problems",
) }}
