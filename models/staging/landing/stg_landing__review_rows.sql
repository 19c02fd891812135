{{ config(materialized='ephemeral') }}

{{ outlines(source('landing', 'review_rows'), {
    'source_format': 'string', 'key_names': ['string'], 'key_values': ['string'],
    'trusted_grades': [trusted_grade_shape()], 'annotations': [annotation_shape()],
}) }}
