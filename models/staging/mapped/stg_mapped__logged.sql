{{ config(materialized='ephemeral') }}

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
    named.ungraded_cause,
    named.duplicates,
    named.pass_ends_run,
    named.maps_attempt,
    {{ as_integer('try_cast(named.attempt as double)') }} as attempt,
    {{ as_integer('try_cast(named.retry as double)') }} as retry,
    named.excerpt,
    named.score_field,
    named.logged_outcome
from named
left join {{ ref('stg_mapped__golds') }} as golds using (source_file, record_number)
left join counted_repeats using (source_file, record_number)
