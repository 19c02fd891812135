{{ config(materialized='ephemeral') }}

with runs as (
    select
        *,
        -- Some writers leave out null keys, so a key is logged if any run of the cell has it.
        bool_or(has_hard_failure_key) over cell as hard_failures_logged,
        bool_or(has_final_answer_key) over cell as answers_logged,
        -- Without the list of verdicts, a grade still shows that there was one.
        coalesce(n_logged_verdicts > 0, case when grade is not null then true end) as judged
    from {{ ref('stg_roles__records') }}
    where set_aside_reason is null
    window cell as (partition by collection, benchmark_id, actor_model, arm)
),

verdicts as (
    select
        trajectory_id,
        max(case when call_index = 0 then coalesce(verdict, 0) end) as first_verdict,
        max_by(verdict is null, call_index) as last_is_unreadable,
        min(unreadable_verdict) as unreadable_verdict
    from {{ ref('stg_roles__evaluator_calls') }}
    group by trajectory_id
)

select
    runs.trajectory_id,
    'roles' as source_format,
    runs.source_file,
    runs.source_line,
    runs.collection,
    runs.benchmark_id,
    runs.actor_model,
    runs.actor_model_full,
    runs.arm,
    runs.problem_uid,
    0 as replicate,
    runs.domain,
    runs.evaluator_model,
    runs.run_id,
    runs.config_version,
    runs.judged,
    coalesce(runs.judged and runs.grade is not null, false) as graded,
    runs.grade,
    case
        when runs.grade is null and runs.logged_grade is not null
            then 'correct = ' || left(runs.logged_grade, 80)
        else 'correctness = ' || left(verdicts.unreadable_verdict, 80)
    end as unreadable_grade,
    case
        when runs.hard_failure is not null then split_part(runs.hard_failure, ':', 1)
        when runs.stopping_condition in ('runtime_error', 'budget_exceeded', 'no_answer_produced')
            then runs.stopping_condition
        when runs.grade is null and runs.logged_grade is not null then 'unreadable_grade'
        when verdicts.last_is_unreadable then 'unreadable_verdict'
    end as attrition_cause,
    runs.n_logged_verdicts is not null as first_pass_logged,
    verdicts.first_verdict as first_pass_correct,
    true as pass_ends_run,
    true as answers_are_boxed,
    runs.n_logged_messages is not null as messages_logged,
    runs.n_logged_verdicts is not null as verdicts_logged,
    runs.n_logged_events is not null as events_logged,
    runs.answers_logged,
    runs.final_answer as final_answer_held,
    runs.stopping_condition,
    runs.hard_failure,
    case when runs.hard_failures_logged then runs.hard_failure is not null end as failed_hard,
    case
        when runs.hard_failures_logged
            then coalesce(starts_with(runs.hard_failure, 'regeneration_exhausted'), false)
    end as exhausted,
    runs.error,
    runs.cycles,
    runs.rounds_used,
    runs.actor_calls,
    runs.retries,
    runs.verdict_budget,
    runs.call_budget,
    runs.wall_time_s,
    runs.started_at,
    runs.ended_at,
    runs.unreadable_time
from runs
left join verdicts on runs.trajectory_id = verdicts.trajectory_id
