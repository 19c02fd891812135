{{ per_part() }}

{% set shape = {
    'problem_uid': 'string', 'arm': 'string', 'actor_model': 'string', 'benchmark_id': 'string',
    'evaluator_model': 'string', 'domain': 'string', 'run_id': 'string',
    'config_version': 'string', 'stopping_condition': 'string', 'final_answer': 'string',
    'correct': 'string', 'hard_failure': 'string', 'error': 'string',
    'actor_calls': 'double', 'retries': 'double', 'rounds_used': 'double', 'inner_used': 'double',
    'wall_time_s': 'double', 'started_at': 'string', 'ended_at': 'string',
    'budget': {
        'max_evaluator_calls': 'double', 'max_actor_calls': 'double',
        'max_outer_rounds': 'double', 'outer_rounds': 'double', 'inner_rounds': 'double',
    },
    '_lengths': {
        'messages': 'bigint', 'evaluator_history': 'bigint', 'regeneration_events': 'bigint'
    },
} %}

with parsed as (
    select
        source_file,
        record_number,
        source_line,
        {{ parse_json('record', shape) }} as logged,
        json_exists(record, '$.hard_failure') as has_hard_failure_key,
        json_exists(record, '$.final_answer') as has_final_answer_key,
        left(record, 200) as excerpt
    from {{ source('roles_landing', 'roles_traces') }}
)

select
    parsed.source_file,
    parsed.record_number,
    parsed.source_line,
    {{ label_or_unknown('parsed.logged.benchmark_id') }} as benchmark_id,
    {{ label_or_unknown('parsed.logged.actor_model') }} as actor_model_full,
    {{ label_or_unknown('parsed.logged.arm') }} as arm,
    {{ problem_id('parsed.logged.problem_uid') }} as problem_uid,
    parsed.logged.domain,
    parsed.logged.evaluator_model,
    parsed.logged.run_id,
    parsed.logged.config_version,
    parsed.logged.correct as logged_grade,
    {{ as_grade('parsed.logged.correct') }} as grade,
    parsed.logged.final_answer,
    parsed.logged.stopping_condition,
    -- Some writers log `false` for "none", which as text would count as a failure.
    case
        when {{ as_flag('parsed.logged.hard_failure') }} is not false
            then nullif(parsed.logged.hard_failure, '')
    end as hard_failure,
    nullif(parsed.logged.error, 'false') as error,
    {{ as_integer('parsed.logged.inner_used') }} as cycles,
    {{ as_integer('parsed.logged.rounds_used') }} as rounds_used,
    {{ as_integer('parsed.logged.actor_calls') }} as actor_calls,
    {{ as_integer('parsed.logged.retries') }} as retries,
    -- A cycle gets at most one verdict, so the rounds cap the verdicts too.
    least(
        {{ as_integer('parsed.logged.budget.max_evaluator_calls') }},
        {{ as_integer(
            'parsed.logged.budget.inner_rounds
            * coalesce(parsed.logged.budget.max_outer_rounds, parsed.logged.budget.outer_rounds)'
        ) }}
    ) as verdict_budget,
    {{ as_integer('parsed.logged.budget.max_actor_calls') }} as call_budget,
    {{ as_number('parsed.logged.wall_time_s') }} as wall_time_s,
    {{ as_utc_timestamp('parsed.logged.started_at') }} as started_at,
    {{ as_utc_timestamp('parsed.logged.ended_at') }} as ended_at,
    {{ unreadable_time('parsed.logged', ['started_at', 'ended_at']) }} as unreadable_time,
    parsed.logged._lengths.messages as n_logged_messages,
    parsed.logged._lengths.evaluator_history as n_logged_verdicts,
    parsed.logged._lengths.regeneration_events as n_logged_events,
    parsed.has_hard_failure_key,
    parsed.has_final_answer_key,
    parsed.excerpt
from parsed
