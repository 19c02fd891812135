with cells as (
    select
        {{ cell_scope('cells') }},
        corrections.*,
        -- The labelled runs may be all alike by chance, so the others show how far runs vary.
        sqrt(greatest(
            corrections.gap_variance,
            corrections.judged_variance * (corrections.n_all_units / corrections.n_units - 1),
            1e-300
        )) as gap_error,
        count(*) over (partition by cells.benchmark_id) as n_tests
    from {{ ref('int_corrections') }} as corrections
    inner join {{ ref('int_cells') }} as cells on corrections.y_cell_id = cells.cell_id
    where corrections.x_cell_id is null and corrections.has_enough
),

-- Problems weigh alike, so they are what must be drawn. A draw of runs favours the most repeated.
repeats as (
    select
        cell_id as y_cell_id,
        measure,
        avg(n_measured) as usual_repeats,
        avg(n_measured) filter (where trusted is not null) as labelled_repeats,
        corr(n_measured, cast(trusted is not null as double)) * sqrt(count(*)) as z
    from {{ ref('int_labelled_problems') }}
    group by cell_id, measure
    having labelled_repeats > 1.1 * usual_repeats and z > 2.5
),

weighed as (
    select * from cells  -- noqa: RF02
    left join repeats using (y_cell_id, measure)
),

tested as (
    select
        *,
        z is not null as favours_repeats,
        {{ settled_difference('judged_mean', 'checked_mean') }} as gap,
        n_tests * {{ function('student_t_p') }}(gap / gap_error, degrees_of_freedom) as p
    from weighed
    qualify row_number() over (partition by y_cell_id order by z nulls last, p, measure) = 1
)

{{ check(
    'tested', about='cell',
    warn='favours_repeats or p < ' ~ setting('audit_alpha'),
    severity='-p',
    summary=[
        ("measure = 'pass'", "The judge passes {checked_mean:percent} on the {n_trusted:count}
            problems with a trusted grade, and {judged_mean:percent} on all {n:count}."),
        ("measure != 'pass'", "The judge's {measure} is {checked_mean:number} on the
            {n_trusted:count} problems with a trusted score, and {judged_mean:number} on all
            {n:count}."),
    ],
    detail=[
        ('favours_repeats', "The labelled problems ran {labelled_repeats:number} times each, against
            {usual_repeats:number} for all. The correction needs a random sample of problems, which
            one of runs is not."),
        ('warns and not favours_repeats', "The correction assumes a random sample, and this looks
            like none (p = {p:p})."),
    ],
    advice="Draw the runs with `rolecall export to-label`, and grade every one.",
    needs="enough trusted grades",
) }}
