{{ config(meta={
    'question': "Were one arm's runs drawn again more often?",
    'needs': "the retries of two arms",
}) }}

{{ one_sided_check(
    'one_sided_retries',
    cause='retry',
    shown='n_showing_retries',
    account="Runs logged as retried: {x_n_affected of x_n_runs} in {x_name},
        {y_n_affected of y_n_runs} in {y_name} (Fisher p = {p:p}).",
    advice="If a bad run is likelier to break, a retry is a second chance. Find what broke, or
        report the bounds in `failure_bounds`.",
    all_clear='retries fall on neither side',
) }}
