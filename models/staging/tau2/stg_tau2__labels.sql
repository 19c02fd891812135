{{ config(materialized='ephemeral') }}

-- The user and the policy tell arms apart, but they belong to the benchmark. So they stay
-- conditions, and the audit reports a difference in them.
with listed as (
    select
        setup_id,
        unnest(labels) as label
    from {{ ref('stg_tau2__launches') }}
),

conditions as (
    select
        setup_id,
        unnest(conditions) as label
    from {{ ref('stg_tau2__launches') }}
),

labels as (
    select
        listed.setup_id,
        listed.label.kind,
        listed.label.name,
        listed.label.value
    from listed
    where listed.label.name not in (select conditions.label.name from conditions)

    union all

    select
        conditions.setup_id,
        'condition' as kind,
        conditions.label.name,
        conditions.label.value
    from conditions
)

select
    runs.trajectory_id,
    labels.kind,
    labels.name,
    labels.value
from {{ ref('stg_tau2__simulations') }} as runs
inner join labels on runs.launch = labels.setup_id
where runs.set_aside_reason is null
