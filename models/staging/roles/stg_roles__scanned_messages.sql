{% set shape = {
    'role': 'string', 'outer_round': 'double', 'inner_round': 'double', 'attempt_index': 'double',
    'timestamp': 'string', 'latency_s': 'double', 'prompt_chars': 'double',
    'prompt_sha256_12': 'string', 'response_sha256_12': 'string', 'finish_reason': 'string',
    'used_reasoning_fallback': 'string', 'rejected': 'string', 'route': 'string',
    'answer_owner_after_turn': 'string', 'evaluator_feedback_in_prompt': 'string',
    'forced_submission': 'string',
    'validation': {'ok': 'string', 'violated_constraint': 'string'},
} %}
{% set messages = source('roles_landing', 'roles_traces_messages') %}

{# A system entry is nobody's turn, so a run that has an early one opens later. Only the numbers of
   plans and solutions are compared. #}
{% set lists_numbers %}
    coalesce(logged.role, '') != 'reviewer' and (
        position < 3 or (source_file, record_number) in (
            select (source_file, record_number) from {{ messages }}
            where position < 3 and contains(record, '"role":"system"')
        )
    )
{% endset %}

{{ scanned_messages(messages, shape, lists_numbers) }}
