{% set cell = 'collection, benchmark_id, actor_model, arm' %}

-- As the authors count them: a rejected choice in between does not part two dispatched steps.
with steps as (
    select
        {{ cell }},
        role as from_role,
        lead(role) over (partition by trajectory_id order by step) as to_role
    from {{ ref('routing_decisions') }}
    where
        dispatch_status = 'dispatched'
        and trajectory_id not in (
            select episodes.trajectory_id from {{ ref('routing_episodes') }} as episodes
            where episodes.is_damaged
        )
),

pairs as (
    select
        {{ cell }},
        from_role,
        to_role,
        count(*) as n_transitions,
        cast(sum(count(*)) over (partition by {{ cell }}, from_role) as bigint) as n_from_role
    from steps
    where to_role is not null
    group by {{ cell }}, from_role, to_role
)

select
    {{ cell }},
    from_role,
    to_role,
    n_transitions,
    n_from_role,
    {{ rate_with_interval('transition_rate', 'n_transitions', 'n_from_role') }},
    {{ cell_key() }} as cell_id
from pairs
order by {{ cell }}, from_role, to_role
