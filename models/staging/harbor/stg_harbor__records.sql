{% set pairs = [{'name': 'string', 'value': 'string'}] %}
{% set shape = {
    'outline_of': 'string', 'job': 'string', 'folder': 'string', 'trial_id': 'string',
    'trial_name': 'string', 'task': 'string', 'dataset': 'string', 'question': 'string',
    'agent': 'string', 'agent_version': 'string', 'model': 'string', 'full_model': 'string',
    'setup_key': 'string', 'settings': pairs, 'rewards': pairs, 'is_reward_valid': 'boolean',
    'error': 'string', 'steps': ['string'], 'input_tokens': ['double'],
    'output_tokens': ['double'], 'costs': ['double'], 'started_at': 'string', 'ended_at': 'string',
    'n_trials': 'double', 'n_agents': 'double', 'n_attempts': 'double', 'n_tasks': 'double',
    'n_retries': 'double',
    'headlines': [{'key': 'string', 'name': 'string', 'value': 'double'}],
} %}

with parsed as (
    {{ outlines(source('harbor_landing', 'harbor_results'), shape) }}
)

select
    * replace (
        {{ fingerprint('question') }} as question,
        {{ as_utc_timestamp('started_at') }} as started_at,
        {{ as_utc_timestamp('ended_at') }} as ended_at
    ),
    {{ unreadable_time('parsed', ['started_at', 'ended_at']) }} as unreadable_time,
    {{ stable_key(['job', 'setup_key', 'dataset']) }} as setup_id
from parsed
