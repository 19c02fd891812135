{% set shape = {
    'side_table': 'string', 'key_names': ['string'], 'key_values': ['string'],
    'is_of_problem': 'boolean', 'picked': [{'key': 'string', 'value': 'string', 'grade': 'bigint'}],
} %}

with parsed as (
    {{ outlines(source('otel_landing', 'otel_side_rows'), shape) }}
)

select
    *,
    source_file || ':' || record_number as row_id,
    case
        when len(key_values) > list_count(key_values) then 'unmatched_row'
        when min(picked) over same_key != max(picked) over same_key then 'conflicting_row'
        when row_number() over (same_key order by source_file, record_number) > 1
            then 'repeated_row'
    end as fault
from parsed
window same_key as (partition by side_table, key_values)
