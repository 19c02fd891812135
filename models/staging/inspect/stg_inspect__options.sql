{{ config(materialized='ephemeral') }}

{% set label = {'source': 'string', 'text': 'string'} %}
{% set shape = {
    'inspect': {
        'collection': label, 'benchmark': label, 'actor': label, 'arm': label,
        'scorer': ['string'], 'passes': ['string'], 'at_least': 'double',
    },
} %}

with parsed as (
    select {{ parse_json('max(record)', shape) }} as config
    from {{ ref('stg_config__file') }}
)

select
    parsed.config.inspect.collection,
    parsed.config.inspect.benchmark,
    parsed.config.inspect.actor,
    parsed.config.inspect.arm,
    parsed.config.inspect.scorer,
    parsed.config.inspect.passes,
    parsed.config.inspect.at_least
from parsed
