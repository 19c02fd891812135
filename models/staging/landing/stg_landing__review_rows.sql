{{ config(materialized='ephemeral') }}

{% set shape = {
    'source_format': 'string', 'key_names': ['string'], 'key_values': ['string'],
    'trusted_grades': [trusted_grade_shape()], 'annotations': [annotation_shape()],
} %}

select
    source_file,
    record_number,
    source_line,
    unnest({{ parse_json('record', shape) }})  -- noqa: AL03
from {{ source('landing', 'review_rows') }}
