{% set cell = 'collection, benchmark_id, actor_model, arm' %}

with outcomes as (
    select
        {{ cell }},
        role,
        role_kind,
        event_status,
        count(*) as n_calls,
        cast(sum(count(*)) over (partition by {{ cell }}, role) as bigint) as n_role_calls
    from {{ ref('routing_decisions') }}
    where dispatch_status = 'dispatched'
    group by {{ cell }}, role, role_kind, event_status
)

select
    {{ cell }},
    role,
    role_kind,
    event_status,
    n_calls,
    n_role_calls,
    {{ rate_with_interval('outcome_rate', 'n_calls', 'n_role_calls') }},
    {{ cell_key() }} as cell_id
from outcomes
order by {{ cell }}, role, event_status
