{{ config(materialized='ephemeral') }}

with answer_groups as (
    select
        trajectory_id,
        count(answer) as n_votes,
        sum(count(answer)) over (partition by trajectory_id) as n_parsed,
        sum(count(*)) over (partition by trajectory_id) as n_agents
    from {{ ref('stg_debate__answers') }}
    where round_number = 0
    group by trajectory_id, answer
),

openings as (
    select
        trajectory_id,
        cast(count(*) filter (where n_votes > 0) > 1 as bigint) as disagrees,
        cast(max(n_votes) = n_agents as bigint) as is_unanimous,
        {{ repeatable_sum(
            'case when n_votes > 0 then n_votes / n_parsed * ln(n_parsed / n_votes) else 0 end'
        ) }} / ln(greatest(n_agents, 2)) as entropy
    from answer_groups
    group by trajectory_id, n_agents
)

select
    debates.collection,
    debates.benchmark_id,
    debates.actor_model,
    {{ debate_mean('openings.disagrees') }} as initial_disagreement_rate,
    {{ debate_mean('openings.is_unanimous') }} as initial_unanimity_rate,
    {{ debate_mean('openings.entropy') }} as initial_entropy,
    {{ debate_mean(debate_only('openings.disagrees', 'debates.init_correct')) }}
        as at_risk_disagreement_rate
from {{ ref('debate_features') }} as debates
inner join openings on debates.trajectory_id = openings.trajectory_id
where debates.transition is not null
group by debates.collection, debates.benchmark_id, debates.actor_model
