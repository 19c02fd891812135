{% set limits = '(?i)limit(s)?_?exceeded|exit_(cost|context|total_execution)|ContextWindow' %}

with parts as (
    select * from {{ ref('stg_swe_bench__parts') }}
    where set_aside_reason is null and trajectory_id is not null
),

runs as (
    select
        parts.trajectory_id,
        {{ cell_scope('parts') }},
        parts.instance,
        parts.run_id,
        parts.is_evaluated,
        {% for column in ['source_file', 'source_line'] %}
            arg_min(
                parts.{{ column }},
                list_position(
                    ['listed_verdict', 'verdict', 'transcript', 'prediction', 'graded_patch'],
                    parts.outline_of
                )
            ) as {{ column }},
        {% endfor %}
        -- A run report and an instance's own report are one verdict, and the first is the later.
        arg_min(parts.state, parts.outline_of) as state,
        bool_or(parts.did_tests_fail_to_run) as did_tests_fail_to_run,
        arg_min(parts.patch, parts.outline_of) = '' as is_patch_empty,
        bool_or(parts.outline_of = 'graded_patch') as was_tested
    from parts
    group by
        parts.trajectory_id, {{ cell_scope('parts') }}, parts.instance, parts.run_id,
        parts.is_evaluated
)

select
    runs.trajectory_id,
    'swe_bench' as source_format,
    runs.source_file,
    runs.source_line,
    {{ cell_scope('runs') }},
    runs.actor_model as actor_model_full,
    runs.instance as problem_uid,
    0 as replicate,
    replace({{ first_group('runs.instance', "'^(.+__.+)-[^-]+$'") }}, '__', '/') as domain,
    runs.run_id,
    transcripts.agent_version as config_version,
    case runs.state when 'resolved' then 1 when 'unresolved' then 0 end as grade,
    grade is not null as judged,
    grade is not null as graded,
    -- Predictions that nobody evaluated are not all wrong: they have no rate.
    not runs.is_evaluated as is_score_only,
    case
        when graded or not runs.is_evaluated then null
        when runs.state = 'empty_patch' or runs.is_patch_empty then 'empty_patch'
        when runs.state = 'pending' then 'pending'
        when runs.state is not null or runs.was_tested then 'evaluation_error'
        else 'not_evaluated'
    end as attrition_cause,
    transcripts.exit_status as stopping_condition,
    case
        when not regexp_matches(transcripts.exit_status, '(?i)^submitted|{{ limits }}')
            then transcripts.exit_status
    end as error,
    case
        when grade = 0 and runs.did_tests_fail_to_run then 'judge_failed'
        when grade = 0 and regexp_matches(transcripts.exit_status, '{{ limits }}') then 'limit'
    end as failure_kind,
    false as first_pass_logged,
    transcripts.trajectory_id is not null as messages_logged,
    {{ as_integer('transcripts.n_calls') }} as actor_calls,
    transcripts.attempt - 1 as retries,
    {{ sum_of_counts('transcripts.input_tokens') }} as input_tokens,
    {{ sum_of_counts('transcripts.output_tokens') }} as output_tokens,
    {{ as_number('transcripts.cost') }} as cost_usd,
    transcripts.question as problem_fingerprint
from runs
left join parts as transcripts
    on runs.trajectory_id = transcripts.trajectory_id and transcripts.outline_of = 'transcript'
