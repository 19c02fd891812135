with cells as (
    select
        *,
        case when slow_message_rate is not null then caveat is not null end as is_uninstrumented,
        {{ setting('slow_chars_per_sec') }} as slow_rate
    from {{ ref('f13_signature') }}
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
