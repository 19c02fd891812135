with misfits as (
    select string_agg(message, ' ' order by message) as message
    from {{ source('mapped', 'mapping_misfits') }}
),

sentinels as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        score_name,
        count(*) as n,
        {{ name_some("printf('%g', value)") }} as marks,
        printf('%g to %g', min(lowest), max(highest)) as scale
    from {{ ref('stg_mapped__sentinels') }}
    group by collection, benchmark_id, actor_model, arm, score_name
),

worded as (
    select
        *,
        {{ message("{n:count} runs have {score_name} = {marks}, while other scores run from
            {scale}.") }} as sentence
    from sentinels
)

select
    'mapping_misfit' as check_name,
    case when message is null then 'ok' else 'warn' end as status,
    coalesce(message, 'Every key of the mapping finds its field.') as message
from misfits
where exists (select 1 from {{ ref('stg_mapped__records') }})
union all by name
select
    collection,
    benchmark_id,
    actor_model,
    arm,
    'sentinel_scores' as check_name,
    'warn' as status,
    string_agg(sentence, ' ' order by score_name)
    || ' If that marks a grader that failed, give the score its `range`: it now counts as logged.'
        as message
from worded
group by collection, benchmark_id, actor_model, arm
union all by name
select * from {{ ref('stg_mapped__duplicate_findings') }}
union all by name
select * from {{ ref('stg_mapped__record_findings') }}
union all by name
select * from {{ ref('stg_mapped__plan_findings') }}
union all by name
select * from {{ ref('stg_mapped__verdict_findings') }}
