{{ config(materialized='ephemeral') }}

{% set shape = {
    'trusted_scores': [{'score_name': 'string', 'field': 'string', 'at_least': 'double'}],
} %}

with sections as (
    select
        record,
        unnest(json_keys(record)) as source_format
    from {{ ref('stg_config__file') }}
)

select
    source_format,
    unnest(
        ({{ parse_json('json_extract(record, source_format)', shape) }}).trusted_scores,
        recursive := true
    )
from sections
