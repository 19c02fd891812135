{% set around_value = '^"answer"[^:]*:' ~ whitespace_pattern() ~ '*"?|"$' %}

with plain_boxes as (
    select
        trajectory_id,
        message_index,
        generate_subscripts(plain_boxes, 1) as box_order,
        regexp_replace(unnest(plain_boxes), '^{{ box_opener_pattern() }}', '') as with_closing_brace
    from {{ ref('int_message_scans') }}
),

answers as (
    select
        trajectory_id,
        message_index,
        box_order,
        left(with_closing_brace, length(with_closing_brace) - 1) as answer
    from plain_boxes
    where length(with_closing_brace) + 1 <= {{ max_box_span() }}

    union all

    select
        trajectory_id,
        message_index,
        box_order,
        answer
    from {{ ref('int_intricate_boxes') }}

    union all

    -- The raw value of the key: without its quotes, but with its escapes as written.
    select
        trajectory_id,
        message_index,
        null as box_order,
        regexp_replace(unnest(answer_fields), '{{ around_value }}', '', 'g') as answer
    from {{ ref('int_message_scans') }}
),

-- Inside JSON, every backslash is doubled.
unescaped as (
    select
        *,
        case
            when contains(replace(answer, repeat(chr(92), 2), ''), chr(92)) then answer
            else replace(answer, repeat(chr(92), 2), chr(92))
        end as meant
    from answers
)

select
    trajectory_id,
    message_index,
    box_order,
    {{ normalize_answer('answer') }} as answer_normalized,
    {{ normalize_answer('meant') }} as answer_meant
from unescaped
