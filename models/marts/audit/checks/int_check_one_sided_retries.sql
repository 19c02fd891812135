{{ check(
    pairs_affected_by('retry', shown='n_showing_retries'), about='pair',
    warn='is_affected',
    severity=severity('abs(gap)', 'n_problems'),
    cause='affected_cell_id',
    summary="Runs logged as retried: {x_n_affected of x_n_runs} in {x_name},
        {y_n_affected of y_n_runs} in {y_name} (Fisher p = {p:p}).",
    detail=[
        ('bounds is not null', "{bounds}"),
        "If a bad run is likelier to break, a retry is a second chance.",
    ],
    advice="Find what broke, or report the bounds in `failure_bounds`.",
    passed="retries fall on neither side",
    needs="the retries of two arms",
) }}
