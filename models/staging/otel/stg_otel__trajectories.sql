{{ config(materialized='ephemeral') }}

with runs as (
    select
        *,
        try_cast(named_repeat as bigint) as number,
        'outcome' not in names as is_score_only
    from {{ ref('stg_otel__runs') }}
)

select
    runs.trajectory_id,
    'otel' as source_format,
    runs.top.file as source_file,
    runs.top.line as source_line,
    {{ cell_scope('runs') }},
    runs.actor_model_full,
    runs.problem_uid,
    {{ replicate_number('runs', 'runs.number', 'runs.named_repeat, runs.start_ns, runs.run_key') }}
        as replicate,
    runs.named_repeat as logged_repeat,
    runs.run_id,
    runs.grade is not null as judged,
    runs.grade is not null as graded,
    runs.grade,
    runs.is_score_only,
    case when runs.grade is null then 'outcome = ' || runs.named_outcome end as unreadable_grade,
    case
        when runs.is_score_only or runs.grade is not null then null
        when unreadable_grade is not null then 'unreadable_grade'
        when not runs.has_root then 'no_root_span'
        else coalesce(runs.error, 'no_verdict')
    end as attrition_cause,
    false as first_pass_logged,
    runs.has_messages as messages_logged,
    runs.error,
    runs.evaluator_model,
    {% for name in ['input_tokens', 'output_tokens', 'other_input_tokens', 'other_output_tokens'] %}
        {{ as_integer('runs.' ~ name) }} as {{ name }},
    {% endfor %}
    {{ as_number('runs.cost_usd') }} as cost_usd,
    nullif(runs.end_ns - runs.start_ns, 0) / 1e9 as wall_time_s,
    make_timestamp(runs.start_ns // 1000) as started_at,
    make_timestamp(runs.end_ns // 1000) as ended_at,
    runs.unreadable_time,
    {{ fingerprint('runs.named_question') }} as problem_fingerprint,
    runs.named_cluster as cluster_id
from runs
