{% set cell = 'collection, benchmark_id, actor_model, arm, cell_id' %}

with debates as (
    select * from {{ ref('int_debates') }}
    where transition is not null
),

counts as (
    select
        {{ cell }},
        gate,
        gate_order,
        endpoint,
        tie_rule,
        is_chosen_endpoint,
        is_chosen_tie_rule,
        max(endpoint_round) as endpoint_round,
        count(*) as n,
        count(*) filter (where is_gated and transition = 'collapse') as n_prevented,
        count(*) filter (where is_gated and transition = 'correction') as n_lost
    from ({{ debate_gated('debates') }})
    where is_gated is not null
    group by
        {{ cell }}, gate, gate_order, endpoint, tie_rule, is_chosen_endpoint, is_chosen_tie_rule
    -- Another tie rule cannot be tried on votes that were stored without their answers.
    having is_chosen_tie_rule or bool_or(basis = 'answers')
),

compared as (
    select
        *,
        n_prevented - n_lost as net,
        max(case when is_chosen_endpoint and is_chosen_tie_rule then n_prevented - n_lost end)
            over (partition by {{ cell }}, gate) as chosen_net
    from counts
    -- Endpoints that come to the same round are one.
    qualify
        row_number() over (
            partition by {{ cell }}, gate, tie_rule, endpoint_round
            order by is_chosen_endpoint desc, endpoint asc
        ) = 1
)

select
    {{ cell }},
    gate,
    endpoint_round,
    tie_rule,
    is_chosen_endpoint,
    is_chosen_tie_rule,
    n,
    n_prevented,
    n_lost,
    net,
    chosen_net,
    sign(net) != sign(chosen_net) as changes_sign
from compared
order by {{ cell }}, gate_order, endpoint_round, tie_rule
