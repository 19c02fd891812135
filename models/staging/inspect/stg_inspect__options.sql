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
    {% for key in shape['inspect'] %}
        parsed.config.inspect.{{ key }}{{ ',' if not loop.last }}
    {% endfor %}
from parsed
