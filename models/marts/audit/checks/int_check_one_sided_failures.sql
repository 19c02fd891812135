{{ config(meta={
    'question': "Were one arm's errors, cut-offs or empty answers scored as wrong answers?",
    'needs': "errors, finish reasons, stopping conditions or answers, in two arms",
}) }}

{{ one_sided_check(
    'one_sided_failures',
    cause='failure',
    shown='n_showing_failures',
    account="Scored as answers in {affected_name}: {failures}. Such runs are
        {x_n_affected of x_n_runs} in {x_name} and {y_n_affected of y_n_runs} in {y_name}
        (Fisher p = {p:p}).",
    advice="The contrast mixes these failures with being wrong. Remove the cause and rerun, or
        report the bounds in `failure_bounds`.",
    all_clear='the failures that the logs show fall on neither side',
) }}
