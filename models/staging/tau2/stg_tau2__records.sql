{% set pairs = [{'name': 'string', 'value': 'string'}] %}
{% set usage = {'n_calls': 'bigint', 'input_tokens': ['double'], 'output_tokens': ['double']} %}
{% set shape = {
    'outline_of': 'string', 'launch': 'string', 'domain': 'string', 'agent': 'string',
    'model': 'string', 'seed': 'string', 'n_trials': 'bigint', 'settings': pairs,
    'conditions': pairs,
    'tasks': [{'id': 'string', 'question': 'string', 'is_unchecked': 'boolean'}],
    'simulation_id': 'string', 'task': 'string', 'trial': 'bigint', 'start_time': 'string',
    'end_time': 'string', 'duration': 'double', 'agent_cost': 'double', 'user_cost': 'double',
    'ending': 'string', 'error_type': 'string', 'retries': 'bigint', 'reward': 'string',
    'parts': pairs, 'agent_usage': usage, 'user_usage': usage, '_lengths': {'messages': 'bigint'},
    'folder': 'string', 'figures': [{'domain': 'string', 'percent': 'string', 'file': 'string'}],
} %}

{{ outlines(source('tau2_landing', 'tau2_records'), shape) }}
