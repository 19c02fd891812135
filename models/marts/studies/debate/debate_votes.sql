with answers as (
    select
        trajectory_id,
        round_number,
        string_agg(coalesce(answer, '?'), ' ' order by seat) as answers
    from {{ ref('stg_debate__answers') }}
    group by trajectory_id, round_number
)

select
    debates.trajectory_id,
    debates.collection,
    debates.benchmark_id,
    debates.actor_model,
    debates.arm,
    debates.problem_uid,
    debates.replicate,
    debates.basis,
    votes.round_number,
    (votes.round_number is not distinct from outcomes.endpoint_round) as is_endpoint,
    answers.answers,
    debates.correct_label,
    votes.majority,
    votes.has_majority,
    votes.is_right,
    votes.is_tie,
    votes.majority_changed,
    votes.n_agents,
    votes.n_parsed,
    votes.n_flipped,
    votes.agree_frac
from {{ ref('stg_debate__debates') }} as debates
inner join {{ ref('stg_debate__outcomes') }} as outcomes
    on debates.trajectory_id = outcomes.trajectory_id
inner join {{ ref('stg_debate__votes') }} as votes
    on outcomes.trajectory_id = votes.trajectory_id and outcomes.tie_rule = votes.tie_rule
left join answers
    on
        votes.trajectory_id = answers.trajectory_id
        and votes.round_number is not distinct from answers.round_number
where outcomes.is_chosen and debates.basis != 'baseline'
order by debates.source_file, debates.record_number, debates.arm, votes.round_number
