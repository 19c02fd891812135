{{ scanned_messages(source('otel_landing', 'otel_spans_messages'), {
    'part': 'string', 'role': 'string', 'finish_reason': 'string', 'call_id': 'string',
    'tool': 'string', 'arguments': 'string', 'is_error': 'boolean',
    'tool_calls': [{'id': 'string', 'tool': 'string', 'arguments': 'string'}],
}) }}
