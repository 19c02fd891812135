-- A judge with the same errors everywhere still shrinks a true difference. So its difference on
-- the labelled runs is held against the part of it that the trusted grades explain.
with cells as (
    select * from {{ ref('int_corrections') }}
    where x_cell_id is null
),

sides as (
    select
        {{ pair_scope('names') }},
        names.x_name,
        names.y_name,
        pairs.*,
        coalesce(
            (x.checked_covariance * x.n_units + y.checked_covariance * y.n_units)
            / nullif(x.trusted_variance * x.n_units + y.trusted_variance * y.n_units, 0),
            1
        ) as slope,
        pairs.checked_mean - slope * pairs.trusted_mean as favour,
        sqrt(greatest(
            pairs.checked_variance - 2 * slope * pairs.checked_covariance
            + slope * slope * pairs.trusted_variance,
            -- One run judged otherwise, since a few errors may all fall one way by chance.
            if(pairs.measure = 'pass', 1 / pow(pairs.n_trusted, 2), 1e-18 * pow(pairs.largest, 2)),
            1e-300
        )) as favour_error,
        x.n_runs = x.n_units and y.n_runs = y.n_units as are_independent
    from {{ ref('int_corrections') }} as pairs
    inner join {{ ref('int_shared_problems') }} as names
        on pairs.x_cell_id = names.x_cell_id and pairs.y_cell_id = names.y_cell_id
    inner join cells as x on pairs.x_cell_id = x.y_cell_id and pairs.measure = x.measure
    inner join cells as y on pairs.y_cell_id = y.y_cell_id and pairs.measure = y.measure
    where pairs.has_enough
),

tested as (
    select
        sides.*,
        {% for side in ['x', 'y'] %}
            {{ side }}.n as {{ side }}_n_runs,
            {{ side }}.n_judge_only as {{ side }}_lenient,
            {{ side }}.n_trusted_only as {{ side }}_strict,
            {{ side }}.n_both as {{ side }}_both,
            {{ side }}.n_neither as {{ side }}_neither,
            {{ side }}.n_unjudged as {{ side }}_unjudged,
            {{ side }}.bias as {{ side }}_bias,
        {% endfor %}
        count(*) over (partition by sides.benchmark_id) as n_tests
    from sides
    {% for side in ['x', 'y'] %}
        inner join {{ ref('judge_agreement') }} as {{ side }}
            on sides.{{ side }}_cell_id = {{ side }}.cell_id and sides.measure = {{ side }}.measure
    {% endfor %}
),

-- A judge may also err more often in one arm, in both directions. An arm with more wrong answers
-- has more to pass wrongly, so each kind of error is tested among the runs that could meet it.
judged as (
    select
        *,
        2 * n_tests * least(
            {{ function('student_t_p') }}(favour / favour_error, degrees_of_freedom),
            case when are_independent then 2 * least(
                {{ function('fisher_p') }}(x_lenient, x_neither, y_lenient, y_neither),
                {{ function('fisher_p') }}(x_strict, x_both, y_strict, y_both)
            ) end
        ) as p
    from tested
    qualify row_number() over (partition by x_cell_id, y_cell_id order by p, measure) = 1
)

{{ check(
    'judged', about='pair',
    warn='p < ' ~ setting('audit_alpha'),
    severity='-p',
    summary=[
        ("measure = 'pass'", "Against trusted grades, the judge wrongly passes {x_lenient:count} and
            wrongly fails {x_strict:count} of {x_n_runs:count} runs in {x_name}, and
            {y_lenient:count} and {y_strict:count} of {y_n_runs:count} in {y_name}."),
        ("measure = 'pass' and x_unjudged + y_unjudged > 0", "It gave no grade to {x_unjudged:count}
            and {y_unjudged:count} more, which count as fails."),
        ("measure != 'pass'", "Against trusted scores, the judge's {measure} is off by
            {x_bias:signed} in {x_name} ({x_n_runs:count} runs), and by {y_bias:signed} in {y_name}
            ({y_n_runs:count} runs)."),
    ],
    detail=[('warns', "It errs differently by arm (p = {p:p}), so its difference is not theirs.")],
    advice="Quote the difference in `corrected_comparisons`.",
    needs="enough trusted grades in two arms",
) }}
