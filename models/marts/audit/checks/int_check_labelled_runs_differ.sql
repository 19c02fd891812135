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

-- Weights make up for labels that favour the most repeated problems, unless the rest have none.
repeats as (
    select
        cell_id as y_cell_id,
        measure,
        count(*) - count(label_weight) as n_passed_over
    from {{ ref('int_labelled_problems') }}
    group by cell_id, measure
    having n_passed_over > 0.2 * count(*)
),

weighed as (
    select * from cells  -- noqa: RF02
    left join repeats using (y_cell_id, measure)
),

tested as (
    select
        *,
        n_passed_over is not null as favours_repeats,
        {{ settled_difference('judged_mean', 'checked_mean') }} as gap,
        n_tests * {{ function('student_t_p') }}(gap / gap_error, degrees_of_freedom) as p
    from weighed
    qualify row_number() over (partition by y_cell_id order by not favours_repeats, p, measure) = 1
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
        ('favours_repeats', "The labels favour the most repeated problems: none stands for the
            {n_passed_over:count} that ran less often. The correction needs a random sample."),
        ('warns and not favours_repeats', "The correction assumes a random sample, and this looks
            like none (p = {p:p})."),
    ],
    advice="Draw the runs with `rolecall export to-label`, and grade every one.",
    needs="enough trusted grades",
) }}
