{{ config(materialized='ephemeral') }}

with ledgers as (
    select
        'roles' as study,
        *
    from {{ ref('roles_published') }}
    union all
    -- The sample's ledger is shown only beside the sample's files.
    select
        'simulated_sample' as study,
        *
    from {{ ref('roles_sample_ledger') }}
    where (
        select count(*) from {{ ref('int_release_files') }} as files
        where files.study = 'simulated_sample' and files.source_file is not null
    ) > 0
)

select
    *,
    concat_ws(' / ', collection, benchmark_id, actor_model, arm)
    || coalesce(' vs ' || vs_collection || ' / ' || vs_arm, '') as scope,
    case
        when metric in (
            select metrics.metric from {{ ref('metrics') }} as metrics
            where starts_with(metrics.mart, 'adjudication')
        ) then 'votes'
        else 'runs'
    end as rests_on
from ledgers
