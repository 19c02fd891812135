{{ parsed_model_calls(source('inspect_landing', 'inspect_samples_model_calls'), {
    'by_grader': 'boolean', 'by_user': 'boolean', 'is_total': 'boolean', 'origin': 'string',
    'role': 'string', 'is_cached': 'boolean', 'served_by': 'string', 'fallback_model': 'string',
    'stop_reason': 'string',
}) }}
