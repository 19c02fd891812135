{% set both = 'one.n, one.x_only, one.y_only, other.n, other.x_only, other.y_only' %}

with contrasts as (
    select * from {{ ref('paired_contrasts') }}
    where outcome = 'final'
)

select
    one.collection,
    one.benchmark_id,
    one.arm,
    one.vs_collection,
    one.vs_arm,
    one.outcome,
    one.actor_model,
    other.actor_model as vs_actor_model,
    one.n,
    one.net_gain,
    one.delta,
    other.n as vs_n,
    other.net_gain as vs_net_gain,
    other.delta as vs_delta,
    other.delta - one.delta as difference,
    {{ function('difference_bootstrap_quantile') }}({{ both }}, 0.025) as ci_low,
    {{ function('difference_bootstrap_quantile') }}({{ both }}, 0.975) as ci_high,
    coalesce(one.caveat, other.caveat) as caveat
from contrasts as one
inner join contrasts as other
    on
        one.collection = other.collection
        and one.benchmark_id = other.benchmark_id
        and one.arm = other.arm
        and one.vs_collection = other.vs_collection
        and one.vs_arm = other.vs_arm
        and one.contrast_order < other.contrast_order
order by one.contrast_order, other.contrast_order
