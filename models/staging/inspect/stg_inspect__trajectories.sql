{{ config(materialized='ephemeral') }}

with evals as (
    select
        eval_key,
        min(created_at) as created_at
    from {{ ref('stg_inspect__logs') }}
    group by eval_key
),

verdicts as (
    select
        trajectory_id,
        -- An unreadable first verdict is no first pass: as a wrong one, it would invent a recovery.
        max(case when call_index = 0 and not is_final then verdict end) as first_verdict,
        min(case when not is_final then unreadable_verdict end) as unreadable_verdict,
        count(*) = 1
        or (count(candidate_raw) = count(*) and min(candidate_raw) = max(candidate_raw))
            as has_one_answer
    from {{ ref('stg_inspect__verdicts') }}
    group by trajectory_id
),

first_passes as (
    select
        verdicts.trajectory_id,
        verdicts.unreadable_verdict,
        -- To regrade a run's only answer is to regrade its first pass: nothing was lost or won.
        case
            when samples.is_regraded and verdicts.has_one_answer and verdicts.first_verdict >= 0
                then samples.grade
            else verdicts.first_verdict
        end as first_pass_correct
    from verdicts
    inner join {{ ref('stg_inspect__samples') }} as samples
        on verdicts.trajectory_id = samples.trajectory_id and samples.set_aside_reason is null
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
    cast(samples.epoch as string) as logged_repeat,
    calls.evaluator_model,
    logs.run_id,
    logs.task_version as config_version,
    samples.grade is not null or first_passes.first_pass_correct is not null as judged,
    samples.grade is not null as graded,
    samples.grade,
    logs.score_name || ' = ' || left(
        case
            when logs.is_score_only then null
            when samples.grade is null and not samples.is_invalidated
                then coalesce(samples.logged_grade, first_passes.unreadable_verdict)
            else first_passes.unreadable_verdict
        end,
        80
    ) as unreadable_grade,
    case
        when samples.is_invalidated then 'invalidated'
        when samples.score_reason = 'excluded' then 'excluded'
        when logs.is_score_only and samples.score is not null then null
        when samples.logged_grade is not null then 'unreadable_grade'
        when regexp_matches(samples.error, '^Cancelled') then 'cancelled'
        when samples.error is not null then 'error'
        else 'unscored'
    end as attrition_cause,
    first_passes.first_pass_correct is not null as first_pass_logged,
    first_passes.first_pass_correct,
    false as pass_ends_run,
    false as answers_are_boxed,
    samples.messages_logged,
    logs.scorer is not null and not logs.is_score_only as verdicts_logged,
    false as events_logged,
    false as answers_logged,
    samples.target as gold_answer,
    samples.limit_reached || '_limit' as stopping_condition,
    samples.error,
    samples.retries,
    logs.verdict_budget,
    calls.input_tokens,
    calls.output_tokens,
    calls.cost_usd,
    samples.wall_time_s,
    samples.started_at,
    samples.ended_at,
    samples.unreadable_time,
    samples.problem_fingerprint,
    clusters.value as cluster_id,
    logs.is_score_only,
    case
        when samples.grade = 1 or coalesce(samples.grade, samples.score) is null then null
        when
            samples.is_verdict_unparsed
            or samples.score_reason in ('grader_failed', 'scoring_failed')
            then 'judge_failed'
        when samples.score_reason = 'zeroed' then 'sentinel_score'
        when samples.limit_reached is not null then 'limit'
        when coalesce(calls.stop_reason, samples.stop_reason) in ('max_tokens', 'model_length')
            then 'cut_off'
        when samples.error is not null then null
        when samples.ends_in_silence or samples.score_reason = 'no_response' then 'empty_answer'
    end as failure_kind,
    coalesce(calls.other_model, samples.fallback_model) as other_model,
    calls.is_replay,
    calls.other_input_tokens,
    calls.other_output_tokens,
    calls.other_cost_usd
from {{ ref('stg_inspect__samples') }} as samples
inner join {{ ref('stg_inspect__logs') }} as logs on samples.source_file = logs.source_file
inner join evals on samples.eval_key = evals.eval_key
left join first_passes on samples.trajectory_id = first_passes.trajectory_id
left join {{ ref('stg_inspect__calls') }} as calls
    on samples.source_file = calls.source_file and samples.record_number = calls.record_number
left join {{ ref('stg_inspect__metadata') }} as clusters
    on samples.trajectory_id = clusters.trajectory_id and clusters.is_cluster
where samples.set_aside_reason is null
