with problems as (
    select
        runs.cell_id,
        {{ cell_scope('runs') }},
        count(*) as n_runs,
        list(runs.grade order by runs.replicate) as grades
    from {{ ref('int_runs') }} as runs
    where
        runs.cell_id in (
            select repeats.cell_id from {{ ref('int_runs') }} as repeats
            where repeats.replicate > 0
        )
    group by runs.cell_id, {{ cell_scope('runs') }}, runs.problem_uid
),

-- As many runs as a problem that passed at once usually has were not selected. A problem failed if
-- none of those passed.
selected as (
    select
        * exclude (n_runs, grades),
        list_slice(grades, 1, coalesce(
            quantile_disc(n_runs, 0.5) filter (where grades[1] = 1) over (partition by cell_id),
            min(n_runs) over (partition by cell_id)
        )) as first_grades,
        n_runs > len(first_grades) as was_rerun,
        list_max(first_grades) as best_grade
    from problems
),

cells as (
    select
        {{ cell_scope('selected') }},
        count(*) as n_problems,
        count(*) filter (where selected.was_rerun) as n_rerun,
        count(*) filter (where selected.best_grade = 1) as n_passed,
        count(*) filter (where selected.was_rerun and selected.best_grade = 1) as n_passed_rerun,
        count(*) filter (where selected.was_rerun and selected.best_grade = 0) as n_wrong_rerun,
        n_problems - n_passed as n_failed,
        -- The chance that so many problems, picked at random, are all failed ones.
        exp(
            lgamma(n_failed + 1) - lgamma(greatest(n_failed - n_rerun, 0) + 1)
            - lgamma(n_problems + 1) + lgamma(n_problems - n_rerun + 1)
        ) as p
    from selected
    group by {{ cell_scope('selected') }}
)

{{ check(
    'cells', about='cell', where='n_rerun > 0 and n_passed > 0',
    warn='n_passed_rerun = 0 and n_wrong_rerun > 0
        and (p < ' ~ setting('audit_alpha') ~ ' or (n_rerun = n_failed and n_rerun > 1))',
    severity=ratio('n_rerun', 'n_problems'),
    summary=[
        ('warns', "Only problems that had failed were run again: {n_rerun of n_problems}."),
        ('not warns', "{n_rerun of n_problems} problems have more runs than the rest, and nothing
            shows that they were picked for failing."),
    ],
    detail=[('warns', "A failure got another chance and a pass did not, so the rate is too high.")],
    advice="Leave the reruns out, or run every problem again.",
) }}
