{{ config(materialized='ephemeral') }}

with figures as (
    select * from {{ ref('int_figures') }}
),

uninstrumented as (
    select * from {{ ref('int_uninstrumented_cells') }}
    where is_uninstrumented
),

-- A figure without an actor pools the actors of its arm.
text_measures as (
    select
        figures.collection,
        figures.benchmark_id,
        figures.actor_model,
        figures.arm,
        figures.metric,
        {{ name_some('uninstrumented.actor_model') }} as actors
    from figures
    inner join uninstrumented
        on
            figures.collection = uninstrumented.collection
            and figures.benchmark_id = uninstrumented.benchmark_id
            and figures.arm = uninstrumented.arm
            and coalesce(figures.actor_model, uninstrumented.actor_model)
            = uninstrumented.actor_model
    where
        figures.mart in ('role_fidelity', 'f13_signature', 'adjudication_summary')
        and figures.metric != 'slow_message_rate'  -- This one is the evidence.
    group by all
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
    {{ cell_scope('text_measures') }},
    text_measures.metric,
    {{ message("Much of what {actors} wrote in this arm seems not to have been logged (F13), so
        this measures the logger.") }} as caveat
from text_measures

union all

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
