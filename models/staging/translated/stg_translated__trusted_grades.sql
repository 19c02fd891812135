{{ config(materialized='ephemeral') }}

select * exclude (item_index) replace ({{ as_score('value') }} as value)
from ({{ run_items(
    'trusted_grades', dict.fromkeys(['score_name', 'value', 'logged_value', 'origin'], 'string')
) }})
