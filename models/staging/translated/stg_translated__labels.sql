{{ config(materialized='ephemeral') }}

select
    runs.trajectory_id,
    unnest(setups.labels, recursive := true)  -- noqa: AL03
from {{ ref('stg_translated__runs') }} as runs
inner join {{ ref('stg_translated__setups') }} as setups on runs.launch = setups.launch
where runs.set_aside_reason is null
