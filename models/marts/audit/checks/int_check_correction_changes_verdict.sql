with pairs as (
    select
        corrected.*,
        names.x_name,
        names.y_name
    from {{ ref('corrected_comparisons') }} as corrected
    inner join {{ ref('int_shared_problems') }} as names using (x_cell_id, y_cell_id)
    where corrected.verdict is not null
    qualify row_number() over (
        partition by x_cell_id, y_cell_id
        order by
            corrected.changes_verdict desc, corrected.measure != 'pass' asc, corrected.measure asc
    ) = 1
)

{{ check(
    'pairs', about='pair',
    warn='changes_verdict',
    summary=[
        ("measure = 'pass'", "{y_name} less {x_name} is {judge_delta:points} points by the judge
            ({judge_verdict}), and {delta:points} [{interval_low:points}, {interval_high:points}]
            once corrected ({verdict})."),
        ("measure != 'pass'", "In {measure}, {y_name} less {x_name} is {judge_delta:signed} by the
            judge ({judge_verdict}), and {delta:signed} [{interval_low:signed},
            {interval_high:signed}] once corrected ({verdict})."),
    ],
    detail="The correction rests on trusted grades of {n_trusted:count} of {n:count} problems.",
    advice="Quote the corrected difference, with the judge's beside it.",
    needs="enough trusted grades in two arms",
) }}
