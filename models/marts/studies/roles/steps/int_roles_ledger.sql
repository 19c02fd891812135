{{ config(materialized='ephemeral') }}

with published as (
    select * from {{ ref('roles_published') }}
    union all by name
    select
        *,
        'frozen' as collection,
        case when vs_arm is not null then 'frozen' end as vs_collection
    from {{ ref('roles_published_further') }}
),

-- A ledger is shown only beside files that could be its study's.
ledgers as (
    select
        'roles' as study,
        *
    from published
    where (
        select count(*) from {{ ref('source_files') }} as files
        where
            starts_with(files.source_format, 'roles')
            and regexp_replace(files.collection, '^.*/', '') in (
                select known.collection from {{ ref('roles_collections') }} as known
            )
    ) > 0
    union all by name
    select
        'simulated_sample' as study,
        *
    from {{ ref('roles_sample_ledger') }}
    where (
        select count(*) from {{ ref('int_roles_release_files') }} as files
        where files.study = 'simulated_sample' and files.source_file is not null
    ) > 0
)

select
    *,
    concat_ws(' / ', collection, benchmark_id, actor_model, arm)
    || coalesce(' vs ' || vs_collection || ' / ' || vs_arm, '')
    || coalesce(': ' || subject, '') as scope,
    case
        when metric in (
            select metrics.metric from {{ ref('metrics') }} as metrics
            where starts_with(metrics.mart, 'adjudication')
        ) or starts_with(metric, 'no_division') then 'votes'
        else 'runs'
    end as rests_on
from ledgers
