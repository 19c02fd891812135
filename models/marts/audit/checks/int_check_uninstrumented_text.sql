with cells as (
    select
        *,
        {{ setting('slow_chars_per_sec') }} as slow_rate
    from {{ ref('int_uninstrumented_cells') }}
)

{{ check(
    'cells', about='cell',
    warn='is_uninstrumented',
    severity='slow_message_rate',
    summary="{n_slow_messages of n_timed_messages} timed messages are too short for their latency.",
    detail=[
        "They have under {slow_rate} characters for each second that they took.",
        ('warns', "The model probably wrote reasoning that was not logged."),
    ],
    advice="Grades stand, but quote no measure of this cell's text until it is rerun with the
        reasoning logged.",
    needs="messages with their text and latency",
) }}
