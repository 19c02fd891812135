{{ config(materialized='ephemeral') }}

with figures as (
    select * from {{ ref('int_figures') }}
),

unblinded_arms as (
    select
        collection,
        benchmark_id,
        unnest([arm, vs_arm]) as arm,
        token
    from {{ ref('judge_blinding') }}
    where separates_arms and token_rank = 1
),

giveaways as (
    select
        collection,
        benchmark_id,
        arm,
        {{ name_some("'`' || token || '`'") }} as tokens
    from unblinded_arms
    group by collection, benchmark_id, arm
)

select
    {{ cell_scope('figures') }},
    figures.metric,
    case
        when giveaways.tokens is not null
            then {{ message("The judge could tell this arm from another by {tokens}. Do not quote
                a difference between arms as blind.") }}
        else 'A model''s judgement. Nothing shows that it was blind to the arm.'
    end as caveat
from figures
left join giveaways
    on
        figures.collection = giveaways.collection
        and figures.benchmark_id = giveaways.benchmark_id
        and figures.arm = giveaways.arm
where figures.mart = 'adjudication_summary'
