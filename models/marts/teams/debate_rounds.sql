-- A debate that has ended keeps its last vote. Easy problems end early, so the debates that are
-- still going would make every later round look worse.
with votes as (
    select
        debates.cell_id,
        votes.round_number,
        coalesce(votes.is_right, false)::int
        - lag(coalesce(votes.is_right, false)::int, 1, 0) over by_round as gain,
        row_number() over by_round = 1 as is_first
    from {{ ref('int_debates') }} as debates
    inner join {{ ref('int_votes') }} as votes
        on debates.trajectory_id = votes.trajectory_id and debates.tie_rule = votes.tie_rule
    where
        debates.is_chosen
        and debates.transition is not null
        and votes.round_number <= debates.endpoint_round
    window by_round as (partition by debates.trajectory_id order by votes.round_number)
),

rounds as (
    select
        cell_id,
        round_number,
        count(*) as n_voting,
        (sum(count(*) filter (where is_first)) over (partition by cell_id))::bigint as n_debates,
        (sum(sum(gain)) over (partition by cell_id order by round_number))::bigint as n_right
    from votes
    group by cell_id, round_number
),

cells as (
    select
        *,
        is_clustered and not list_contains({{ study_formats() }}, source_format) as is_dependent
    from {{ ref('int_cells') }}
)

select
    {{ cell_scope('cells') }},
    rounds.cell_id,
    rounds.round_number,
    rounds.n_debates,
    rounds.n_voting,
    rounds.n_right,
    {{ rate_with_interval('accuracy', 'rounds.n_right', 'rounds.n_debates', 'cells.is_dependent') }}
from rounds
inner join cells on rounds.cell_id = cells.cell_id
order by cells.cell_order, rounds.round_number
