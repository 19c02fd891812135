{% set shape = {
    'agent': 'string', 'round': 'double', 'answer': 'string', 'message': 'bigint',
    'need_not_answer': 'boolean',
} %}

{{ parsed_items(source('mapped', 'mapped_runs_answers'), shape) }}
