{{ config(materialized='ephemeral') }}

{% set as_landed = [
    'ungraded_cause', 'duplicates', 'answer', 'feedback', 'domain', 'evaluator', 'run_id',
    'stopping_condition', 'error', 'cluster', 'budget', 'takes_turns', 'pass_ends_run',
    'maps_attempt', 'maps_retry', 'maps_answer',
] %}
{% set counts = ['attempt', 'retry', 'retries', 'actor_calls', 'input_tokens', 'output_tokens'] %}

-- A model should read this one only once. DuckDB then passes it on without holding it in memory.
with named as not materialized (
    select
        *,
        coalesce(collection, 'unknown') as collection_name,
        coalesce(benchmark, 'unknown') as benchmark_id,
        coalesce(actor, 'unknown') as actor_model_full,
        coalesce(arm, 'unknown') as arm_name,
        case when maps_repeat then coalesce(repeat, 'unknown') end as logged_repeat
    from {{ source('mapped', 'mapped_runs') }}
),

counted_repeats as (
    select
        source_file,
        record_number,
        row_number() over (
            partition by collection_name, benchmark_id, actor_model_full, arm_name, problem
            order by source_file, record_number
        ) - 1 as n_earlier
    from named
    -- Not `exists`, which DuckDB 2.0.1 takes for false here.
    where (select bool_or(others.duplicates = 'repeats') from named as others)
)

select
    named.source_file,
    named.record_number,
    named.source_line,
    named.collection_name as collection,
    named.benchmark_id,
    named.actor_model_full,
    named.arm_name as arm,
    named.problem as problem_uid,
    named.logged_repeat,
    case
        when named.duplicates = 'repeats' then cast(counted_repeats.n_earlier as string)
        else coalesce(named.logged_repeat, '0')
    end as repeat_label,
    {{ trajectory_id(
        'named.collection_name', 'named.benchmark_id', 'named.actor_model_full', 'named.arm_name',
        'named.problem', 'repeat_label'
    ) }} as trajectory_id,
    case
        when named.problem is null then 'no_problem_id'
        when named.maps_attempt and {{ as_integer('try_cast(named.attempt as double)') }} is null
            then 'no_attempt_number'
    end as unplaceable_reason,
    golds.readable_gold,
    golds.answer_is_gold,
    golds.gold_grades,
    golds.lack_to_grade,
    case
        -- Harnesses write a score of 0 for a run that they never graded.
        when named.ungraded_cause is not null then null
        when golds.gold_grades = 'answer' then cast(golds.answer_is_gold as bigint)
        else named.outcome
    end as grade,
    case
        when named.outcome is null and named.ungraded_cause is null
            then named.score_field || ' = ' || left(named.logged_outcome, 80)
    end as unreadable_grade,
    case when named.ungraded_cause is null then named.primary_score end as primary_score,
    named.is_score_only and golds.gold_grades is null as is_score_only,
    {{ fingerprint('named.question') }} as problem_fingerprint,
    {% for name in as_landed %}
        named.{{ name }},
    {% endfor %}
    {% for name in counts %}
        {{ as_integer('try_cast(named.' ~ name ~ ' as double)') }} as {{ name }},
    {% endfor %}
    {% for name in ['cost_usd', 'wall_time_s'] %}
        {{ as_number('try_cast(named.' ~ name ~ ' as double)') }} as {{ name }},
    {% endfor %}
    {{ as_utc_timestamp('named.started_at') }} as started_at,
    {{ as_utc_timestamp('named.ended_at') }} as ended_at,
    named.n_messages as n_logged_messages,
    coalesce(named.n_model_calls, 0) as n_logged_model_calls,
    coalesce(named.n_tool_calls, 0) as n_logged_tool_calls,
    named.n_verdicts as n_logged_verdicts,
    named.n_events as n_logged_events,
    named.excerpt,
    named.score_field,
    named.logged_outcome
from named
left join {{ ref('stg_mapped__golds') }} as golds using (source_file, record_number)
left join counted_repeats using (source_file, record_number)
