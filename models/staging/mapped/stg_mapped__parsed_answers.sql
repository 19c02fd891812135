{% set shape = {'agent': 'string', 'round': 'double', 'answer': 'string', 'message': 'bigint'} %}

{{ parsed_items(source('mapped', 'mapped_runs_answers'), shape) }}
