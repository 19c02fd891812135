{% set counts = [
    'repeat', 'outcome', 'retries', 'actor_calls', 'input_tokens', 'output_tokens',
    'other_input_tokens', 'other_output_tokens',
] %}
{% set amounts = ['cost_usd', 'other_cost_usd', 'wall_time_s'] %}
{% set shape = dict(dict.fromkeys(counts + amounts, 'double'), **{
    'run': 'string', 'launch': 'string', 'set_aside_reason': 'string', 'excerpt': 'string',
    'problem': 'string', 'key': ['string'], 'own_id': ['string'], 'is_copy': 'boolean',
    'domain': 'string', 'question': 'string', 'run_id': 'string', 'config_version': 'string',
    'is_score_only': 'boolean', 'ungraded_cause': 'string', 'failure_kind': 'string',
    'gold': 'string', 'answer': 'string', 'unmet_checks': ['string'], 'error': 'string',
    'stopping_condition': 'string', 'lacks_calls': 'boolean', 'started_at': 'string',
    'ended_at': 'string', 'has_messages': 'boolean', 'detail': 'string', 'sweep': ['bigint'],
    'settled': {
        'logged_repeat': 'string', 'evaluator_model': 'string', 'cluster_id': 'string',
        'other_model': 'string', 'is_replay': 'boolean', 'first_pass_correct': 'bigint',
        'replies_are_samples': 'boolean',
        'verdicts_logged': 'boolean', 'verdict_budget': 'double', 'unreadable_grade': 'string',
        'attrition_cause': 'string', 'failure_kind': 'string', 'messages_logged': 'boolean',
        'unreadable_time': 'string',
    },
    'parts': [{
        'source_file': 'string', 'record_number': 'bigint', 'source_line': 'bigint',
        'set_aside_reason': 'string', 'n_earlier_messages': 'bigint',
        'n_earlier_model_calls': 'bigint', 'n_earlier_tool_calls': 'bigint',
    }],
    'scores': [{
        'name': 'string', 'value': 'string', 'place': 'bigint', 'range': ['double'],
        'lower_is_better': 'boolean', 'decides_pass': 'boolean', 'kind': 'string',
        'passes': 'string', 'answer': 'string', 'has_no_answer': 'boolean',
    }],
}) %}

select
    * replace (
        {% for name in counts %}
            {{ as_integer(name) }} as {{ name }},
        {% endfor %}
        {% for name in amounts %}
            {{ as_number(name) }} as {{ name }},
        {% endfor %}
        {{ problem_id('problem') }} as problem,
        {{ fingerprint('question') }} as question,
        {{ as_utc_timestamp('started_at') }} as started_at,
        {{ as_utc_timestamp('ended_at') }} as ended_at
    ),
    coalesce(
        parsed.settled['unreadable_time'],  -- noqa: RF03
        {{ unreadable_time('parsed', ['started_at', 'ended_at']) }}
    ) as unreadable_time
from ({{ assembled('runs', shape) }}) as parsed
