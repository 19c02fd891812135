with episodes as (
    {{ routing_whole_episodes() }}
),

records as (
    select
        trajectory_id,
        decision_id,
        1 as is_state
    from {{ ref('stg_routing__states') }}
    union all
    select
        trajectory_id,
        decision_id,
        0 as is_state
    from {{ ref('stg_routing__decisions') }}
),

pairs as (
    select
        trajectory_id,
        decision_id,
        count(*) filter (where is_state = 1) as n_states,
        count(*) filter (where is_state = 0) as n_decisions,
        decision_id = max(decision_id) over (partition by trajectory_id) as is_last
    from records
    group by trajectory_id, decision_id
)

select
    episodes.source_file,
    pairs.decision_id,
    pairs.n_states,
    pairs.n_decisions
from pairs
inner join episodes on pairs.trajectory_id = episodes.trajectory_id
where
    episodes.states_logged
    and (pairs.n_states != 1 or pairs.n_decisions != 1)
    -- The last state has no answer if the router raised, or the run was cut off.
    and not (
        pairs.is_last
        and pairs.n_states + pairs.n_decisions = 1
        and (
            not episodes.is_finished
            or (pairs.n_states = 1 and episodes.terminal_reason = 'ROUTER_SERVICE_ERROR')
        )
    )
