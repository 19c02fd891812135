{{ config(materialized='ephemeral') }}

with settings as (
    select
        runs.trajectory_id,
        unnest(runs.settings) as label
    from {{ ref('stg_otel__runs') }} as runs
    where runs.given_arm is not null
),

described as (
    select
        trajectory_id,
        unnest(labels) as label
    from {{ ref('stg_otel__runs') }}
),

labels as (
    select
        runs.trajectory_id,
        {{ first_group('named.key', "'^(slice|factor|condition)s\.'") }} as kind,
        regexp_replace(named.key, '^\w+\.', '') as name,
        named.value,
        true as is_named
    from {{ ref('stg_otel__values') }} as named
    inner join {{ ref('stg_otel__runs') }} as runs on named.run_key = runs.run_key
    where kind is not null

    union all

    select
        settings.trajectory_id,
        'condition' as kind,
        settings.label.name,
        settings.label.value,
        false as is_named
    from settings

    union all

    select
        described.trajectory_id,
        described.label.kind,
        described.label.name,
        described.label.value,
        false as is_named
    from described
)

select * exclude (is_named)
from labels
qualify is_named or not bool_or(is_named) over (partition by trajectory_id, name)
