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

tested as (
    select
        *,
        {{ settled_difference('judged_mean', 'checked_mean') }} as gap,
        n_tests * {{ function('student_t_p') }}(gap / gap_error, degrees_of_freedom) as p
    from cells
    qualify row_number() over (partition by y_cell_id order by p, measure) = 1
)

{{ check(
    'tested', about='cell',
    warn='p < ' ~ setting('audit_alpha'),
    severity='-p',
    summary=[
        ("measure = 'pass'", "The judge passes {checked_mean:percent} on the {n_trusted:count}
            problems with a trusted grade, and {judged_mean:percent} on all {n:count}."),
        ("measure != 'pass'", "The judge's {measure} is {checked_mean:number} on the
            {n_trusted:count} problems with a trusted score, and {judged_mean:number} on all
            {n:count}."),
    ],
    detail=[('warns', "The correction assumes a random sample, and this looks like none
        (p = {p:p}).")],
    advice="Draw the runs with `rolecall export to-label`, and grade every one.",
    needs="enough trusted grades",
) }}
