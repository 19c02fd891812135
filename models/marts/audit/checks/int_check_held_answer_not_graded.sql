with cells as (
    select
        bounds.*,
        elsewhere.n_passed_elsewhere,
        elsewhere.recovery_if_passed_elsewhere,
        case
            when elsewhere.cell_id is null or bounds.n_first_pass_wrong is null then 'not_logged'
            when
                bounds.f18_mismatch_rate > {{ setting('max_ungraded_answer_share') }}
                or coalesce(bounds.n_f18_under_credited, elsewhere.n_passed_elsewhere) > 0
                then 'warn'
            when bounds.n_wrong_with_answers = 0 and bounds.n_first_pass_wrong > 0 then 'not_logged'
            else 'ok'
        end as status
    from {{ ref('f18_bounds') }} as bounds
    left join {{ ref('held_answer_bounds') }} as elsewhere on bounds.cell_id = elsewhere.cell_id
)

{{ check(
    'cells', about='cell',
    status='status',
    severity=severity('f18_mismatch_rate', 'n_wrong_with_answers'),
    summary=[
        ('n_first_pass_wrong = 0', "No run had a wrong first pass."),
        ('n_first_pass_wrong > 0', "{n_f18_mismatch of n_wrong_with_answers} runs with a wrong first
            pass ended on an ungraded answer."),
    ],
    detail=[
        ('n_f18_mismatch > 0 and n_f18_under_credited is not null', "Of those,
            {n_f18_under_credited:count} held the gold answer: recovery is
            {recovery_as_scored:percent} as scored, {recovery_if_rescored:percent} rescored, and at
            most {recovery_at_most:percent}."),
        ('n_f18_mismatch > 0 and n_f18_under_credited is null', "Gold answers are missing, but
            {n_passed_elsewhere:count} held an answer that the evaluator passed elsewhere on the
            same problem: recovery is {recovery_as_scored:percent} as scored,
            {recovery_if_passed_elsewhere:percent} by that passed-elsewhere bound, and at most
            {recovery_at_most:percent}."),
    ],
    advice="Recovery may be understated. Report the bound beside it, and never filter a contrast on
        this flag, which the arm itself affects.",
    needs="the answer held at the end and the answers submitted",
) }}
