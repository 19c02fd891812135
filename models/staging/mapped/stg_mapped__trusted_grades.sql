{{ config(materialized='ephemeral') }}

with items as (
    {{ mapped_run_items(source('mapped', 'mapped_runs_trusted_grades'), trusted_grade_shape()) }}
)

select
    items.trajectory_id,
    items.logged.score_name,
    items.logged.value,
    items.logged.logged as logged_value,
    items.logged.origin || items.logged.field as origin
from items
