with verdicts as (
    select
        trajectory_id,
        max_by(coalesce(verdict = 1, false), call_index) as last_passed,
        bool_and(coalesce(verdict = 0, false)) as all_failed
    from {{ ref('stg_mapped__evaluator_calls') }}
    group by trajectory_id
),

runs as (
    select
        runs.*,
        case when runs.grade = 0 then verdicts.last_passed else verdicts.all_failed end
            as is_contradicted
    from {{ ref('stg_mapped__records') }} as runs
    inner join verdicts on runs.trajectory_id = verdicts.trajectory_id
    where runs.is_last_attempt and runs.grade is not null
),

cells as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        count(*) as n_runs,
        count(*) filter (where is_contradicted) as n_contradicted,
        {{ quoted('min(case when is_contradicted then problem_uid end)', '') }} as first_problem
    from runs
    group by collection, benchmark_id, actor_model, arm
)

{{ check(
    'cells', about='cell', name='grade_contradicts_verdicts', where='n_contradicted > 0',
    summary="{n_contradicted of n_runs} graded runs with verdicts are right though every verdict
        failed, or wrong though the last passed, first problem {first_problem}.",
    detail="Accuracy follows the grade and `recovery_by_verdict` the verdicts.",
    advice="Check both rules, or waive this if another grader gives the grade.",
) }}
