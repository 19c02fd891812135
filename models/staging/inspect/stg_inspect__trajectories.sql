{{ config(materialized='ephemeral') }}

with evals as (
    select
        eval_key,
        min(created_at) as created_at
    from {{ ref('stg_inspect__logs') }}
    group by eval_key
),

first_passes as (
    select
        trajectory_id,
        -- An unreadable first verdict is no first pass: as a wrong one, it would invent a recovery.
        max(case when call_index = 0 then verdict end) as first_pass_correct,
        min(unreadable_verdict) as unreadable_verdict
    from {{ ref('stg_inspect__verdicts') }}
    where not is_final
    group by trajectory_id
)

select
    samples.trajectory_id,
    'inspect' as source_format,
    samples.source_file,
    samples.source_line,
    samples.collection,
    samples.benchmark_id,
    samples.actor_model,
    logs.model as actor_model_full,
    samples.arm,
    samples.problem_uid,
    dense_rank() over (
        partition by samples.collection, samples.benchmark_id, samples.actor_model, samples.arm
        order by evals.created_at, samples.eval_key, samples.epoch
    ) - 1 as replicate,
    calls.evaluator_model,
    logs.run_id,
    logs.task_version as config_version,
    samples.grade is not null or first_passes.first_pass_correct is not null as judged,
    samples.grade is not null as graded,
    samples.grade,
    logs.score_name || ' = ' || left(
        case
            when samples.grade is null and not samples.is_invalidated
                then coalesce(samples.logged_grade, first_passes.unreadable_verdict)
            else first_passes.unreadable_verdict
        end,
        80
    ) as unreadable_grade,
    case
        when samples.is_invalidated then 'invalidated'
        when samples.logged_grade is not null then 'unreadable_grade'
        when {{ matches('samples.error', '^Cancelled') }} then 'cancelled'
        when samples.error is not null then 'error'
        else 'unscored'
    end as attrition_cause,
    first_passes.first_pass_correct is not null as first_pass_logged,
    first_passes.first_pass_correct,
    false as pass_ends_run,
    false as answers_are_boxed,
    samples.messages_logged,
    logs.scorer is not null as verdicts_logged,
    false as events_logged,
    false as answers_logged,
    samples.limit_reached || '_limit' as stopping_condition,
    samples.error,
    nullif(calls.n_calls, 0) as actor_calls,
    samples.retries,
    logs.verdict_budget,
    calls.input_tokens,
    calls.output_tokens,
    calls.cost_usd,
    samples.wall_time_s,
    samples.started_at,
    samples.ended_at
from {{ ref('stg_inspect__samples') }} as samples
inner join {{ ref('stg_inspect__logs') }} as logs on samples.source_file = logs.source_file
inner join evals on samples.eval_key = evals.eval_key
left join first_passes on samples.trajectory_id = first_passes.trajectory_id
left join {{ ref('stg_inspect__calls') }} as calls
    on samples.source_file = calls.source_file and samples.record_number = calls.record_number
where samples.set_aside_reason is null
