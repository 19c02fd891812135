{% set shape = {
    'scorer': 'string', 'key': 'string', 'number': 'bigint', 'is_final': 'boolean',
    'n_calls_before': 'bigint', 'timestamp': 'string', 'value': 'string', 'answer': 'string',
    'explanation': 'string', 'reason': 'string', 'n_edits': 'bigint', 'original': 'string',
    'choice': 'string',
} %}

with items as (
    {{ inspect_items('scores', shape) }}
),

listed as (
    select unnest(passes) as pass_value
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
        items.logged.n_edits,
        case when items.logged.n_edits > 0 then items.logged.original else items.logged.value end
            as scorers_value,
        items.logged.reason,
        items.logged.answer,
        items.logged.choice,
        items.logged.explanation
    from items
)

select
    scores.*,
    {{ inspect_number('scores.logged_value') }} as value,
    scores.logged_value is not null and try_cast(scores.logged_value as double) is null as is_word,
    {{ inspect_verdict('scores.logged_value') }} as verdict,
    {{ inspect_verdict('scores.scorers_value') }} as scorers_verdict
from scores
cross join {{ ref('stg_inspect__options') }} as options  -- noqa: AL05
