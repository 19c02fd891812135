with answers as (
    select
        trajectory_id,
        round_number,
        string_agg(coalesce(answer, '?'), ' ' order by seat) as answers
    from {{ ref('int_staged_agent_answers') }}
    group by trajectory_id, round_number
)

select
    debates.trajectory_id,
    debates.collection,
    debates.benchmark_id,
    debates.actor_model,
    debates.arm,
    debates.cell_id,
    debates.problem_uid,
    debates.replicate,
    debates.basis,
    votes.round_number,
    (votes.round_number is not distinct from debates.endpoint_round) as is_endpoint,
    answers.answers,
    panels.gold as correct_label,
    votes.majority,
    votes.has_majority,
    votes.is_right,
    votes.is_tie,
    votes.majority_changed,
    votes.n_agents,
    votes.n_parsed,
    votes.n_flipped,
    votes.agree_frac
from {{ ref('int_debates') }} as debates
inner join {{ ref('int_staged_panels') }} as panels on debates.trajectory_id = panels.trajectory_id
inner join {{ ref('int_votes') }} as votes
    on debates.trajectory_id = votes.trajectory_id and debates.tie_rule = votes.tie_rule
left join answers
    on
        votes.trajectory_id = answers.trajectory_id
        and votes.round_number is not distinct from answers.round_number
where debates.is_chosen
order by debates.source_file, debates.source_line, debates.trajectory_id, votes.round_number
