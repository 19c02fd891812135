{{ config(tags=['f18'], severity='warn') }}

-- The positive control of F18 holds that a run which submitted the gold answer is scored right.
-- With no such run it would pass and prove nothing.
-- Returns the collections that require the control and have none.
select
    collection,
    benchmark_id,
    status
from {{ ref('f18_positive_control') }}
where is_required and status = 'not_checkable'
