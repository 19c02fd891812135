{{ config(materialized='ephemeral') }}

{% set texts = [
    'ungraded_cause', 'duplicates', 'answer', 'feedback', 'domain', 'evaluator', 'run_id',
    'stopping_condition', 'error', 'cluster'
] %}
{% set counts = [
    'attempt', 'retry', 'retries', 'actor_calls', 'input_tokens', 'output_tokens',
    'other_input_tokens', 'other_output_tokens',
] %}
{% set shape = {
    'collection': 'string', 'benchmark': 'string', 'actor': 'string', 'arm': 'string',
    'problem': 'string', 'repeat': 'string', 'attempt': 'double', 'retry': 'double',
    'outcome': 'bigint', 'logged_outcome': 'string', 'score_field': 'string',
    'ungraded_cause': 'string', 'duplicates': 'string', 'pass_ends_run': 'boolean',
    'maps_repeat': 'boolean', 'maps_attempt': 'boolean', 'maps_retry': 'boolean',
    'maps_answer': 'boolean', 'budget': 'string', 'answer': 'string', 'feedback': 'string',
    'domain': 'string', 'evaluator': 'string', 'run_id': 'string', 'stopping_condition': 'string',
    'error': 'string', 'retries': 'double', 'actor_calls': 'double', 'input_tokens': 'double',
    'output_tokens': 'double', 'cost_usd': 'double', 'wall_time_s': 'double',
    'started_at': 'string', 'ended_at': 'string', 'excerpt': 'string', 'cluster': 'string',
    'question': 'string', 'is_score_only': 'boolean',
    'primary_score': 'double', 'side_rows': ['string'],
    'other_input_tokens': 'double', 'other_output_tokens': 'double', 'other_cost_usd': 'double',
    'lacks_calls': 'boolean', 'gold': 'string', 'gold_grades': 'string', 'parser': 'string',
    'takes_turns': 'boolean', 'maps_answers': 'boolean',
    '_lengths': {
        'messages': 'bigint', 'model_calls': 'bigint', 'tool_calls': 'bigint', 'verdicts': 'bigint',
        'events': 'bigint',
    },
} %}

with records as (
    select
        source_file,
        record_number,
        source_line,
        {{ parse_json('record', shape) }} as logged
    from {{ source('mapped', 'mapped_runs') }}
),

golds as (
    select
        problem_uid,
        benchmark_id,
        min(answer) as answer
    from {{ ref('stg_landing__gold_answers') }}
    where answer_normalized is not null
    group by problem_uid, benchmark_id
),

served as (
    select
        list(distinct benchmark_id) as benchmarks,
        count(*) > count(benchmark_id) as has_all
    from golds
),

-- The folder `gold/` stands in for the key `gold` of an entry that has `answers`.
parsed as (
    select
        records.*,
        coalesce(
            records.logged.gold,
            case when records.logged.maps_answers then coalesce(own.answer, shared.answer) end
        ) as gold,
        case
            when records.logged.gold_grades is not null then records.logged.gold_grades
            when (records.logged.is_score_only and records.logged.maps_answers) is not true
                then null
            when
                (served.has_all or list_contains(served.benchmarks, records.logged.benchmark))
                is not true
                then null
            when records.logged.maps_answer then 'answer'
            when not records.logged.maps_attempt then 'vote'
        end as gold_grades
    from records
    cross join served
    left join golds as own
        on records.logged.problem = own.problem_uid and records.logged.benchmark = own.benchmark_id
    left join golds as shared
        on records.logged.problem = shared.problem_uid and shared.benchmark_id is null
)

select
    parsed.source_file,
    parsed.record_number,
    parsed.source_line,
    {{ label_or_unknown('parsed.logged.collection') }} as collection,
    {{ label_or_unknown('parsed.logged.benchmark') }} as benchmark_id,
    {{ label_or_unknown('parsed.logged.actor') }} as actor_model_full,
    {{ label_or_unknown('parsed.logged.arm') }} as arm,
    parsed.logged.problem as problem_uid,
    case when parsed.logged.maps_repeat then {{ label_or_unknown('parsed.logged.repeat') }} end
        as logged_repeat,
    {{ readable_gold('parsed.gold', 'parsed.logged.parser') }} as readable_gold,
    case
        when parsed.logged.answer is not null and readable_gold is not null
            then {{ answer_key('parsed.logged.answer') }} = {{ answer_key('readable_gold') }}
    end as answer_is_gold,
    parsed.gold_grades,
    case
        when parsed.gold_grades is null then null
        when parsed.gold is null then 'no_gold'
        when readable_gold is null then 'unreadable_gold'
        else 'no_answer'
    end as lack_to_grade,
    parsed.logged.takes_turns,
    case
        -- Harnesses write a score of 0 for a run that they never graded.
        when parsed.logged.ungraded_cause is not null then null
        when parsed.gold_grades = 'answer' then cast(answer_is_gold as bigint)
        else parsed.logged.outcome
    end as grade,
    case
        when parsed.logged.outcome is null and parsed.logged.ungraded_cause is null
            then parsed.logged.score_field || ' = ' || left(parsed.logged.logged_outcome, 80)
    end as unreadable_grade,
    case when parsed.logged.ungraded_cause is null then parsed.logged.primary_score end
        as primary_score,
    parsed.logged.is_score_only and parsed.gold_grades is null as is_score_only,
    {{ fingerprint('parsed.logged.question') }} as problem_fingerprint,
    parsed.logged.side_rows,
    parsed.logged.pass_ends_run,
    parsed.logged.maps_attempt,
    parsed.logged.maps_retry,
    parsed.logged.maps_answer,
    parsed.logged.budget,
    {% for name in texts %}
        parsed.logged.{{ name }},
    {% endfor %}
    {% for name in counts %}
        {{ as_integer('parsed.logged.' ~ name) }} as {{ name }},
    {% endfor %}
    {{ as_number('parsed.logged.cost_usd') }} as cost_usd,
    {{ as_number('parsed.logged.other_cost_usd') }} as other_cost_usd,
    parsed.logged.lacks_calls,
    {{ as_number('parsed.logged.wall_time_s') }} as wall_time_s,
    {{ as_utc_timestamp('parsed.logged.started_at') }} as started_at,
    {{ as_utc_timestamp('parsed.logged.ended_at') }} as ended_at,
    parsed.logged._lengths.messages as n_logged_messages,
    coalesce(parsed.logged._lengths.model_calls, 0) as n_logged_model_calls,
    coalesce(parsed.logged._lengths.tool_calls, 0) as n_logged_tool_calls,
    parsed.logged._lengths.verdicts as n_logged_verdicts,
    parsed.logged._lengths.events as n_logged_events,
    coalesce(
        parsed.logged.excerpt,
        left(
            parsed.logged.problem || ': ' || parsed.logged.score_field || ' = '
            || coalesce(parsed.logged.logged_outcome, 'null'),
            200
        )
    ) as excerpt
from parsed
