{{ check(
    pairs_affected_by('failure', shown='n_showing_failures'), about='pair',
    warn='is_affected',
    severity=severity('abs(gap)', 'n_problems'),
    cause='affected_cell_id',
    summary="Scored as answers in {affected_name:side}: {failures}.",
    detail=[
        "Such runs are {x_n_affected of x_n_runs} in {x_name} and {y_n_affected of y_n_runs} in
            {y_name} (Fisher p = {p:p}).",
        ('bounds is not null', "{bounds}"),
        "The contrast mixes these failures with being wrong.",
    ],
    advice="Remove the cause and rerun, or report the bounds in `failure_bounds`.",
    passed="the failures that the logs show fall on neither side",
    needs="errors, finish reasons, stopping conditions or answers, in two arms",
) }}
