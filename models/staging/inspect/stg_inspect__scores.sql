{% set shape = {
    'scorer': 'string', 'key': 'string', 'number': 'bigint', 'is_final': 'boolean',
    'n_calls_before': 'bigint', 'timestamp': 'string', 'value': 'string', 'answer': 'string',
    'explanation': 'string',
} %}

with items as (
    {{ inspect_items('scores', shape) }}
),

listed as (
    select {{ explode('passes') }} as pass_value
    from {{ ref('stg_inspect__options') }}
),

scores as (
    select
        items.source_file,
        items.record_number,
        items.position,
        items.logged.scorer,
        items.logged.key as score_key,
        concat_ws('.', items.logged.scorer, items.logged.key) as score_name,
        items.logged.number as score_number,
        items.logged.is_final,
        items.logged.n_calls_before,
        {{ as_utc_timestamp('items.logged.timestamp') }} as timestamp,
        items.logged.value as logged_value,
        items.logged.answer,
        items.logged.explanation
    from items
)

select
    scores.*,
    cast(
        case
            when options.at_least is not null
                then {{ inspect_number('scores.logged_value') }} >= options.at_least
            when {{ list_size('options.passes') }} > 0
                then {{ inspect_spelling('scores.logged_value') }} in (
                    select {{ inspect_spelling('listed.pass_value') }} from listed
                )
            when {{ inspect_number('scores.logged_value') }} in (0, 1)
                then {{ inspect_number('scores.logged_value') }} = 1
        end as bigint
    ) as verdict
from scores
cross join {{ ref('stg_inspect__options') }} as options
