-- Which differences in final accuracy survive Holm's adjustment?
-- depends_on: {{ ref('paired_contrasts') }}
select
    benchmark_id,
    actor_model,
    collection,
    arm,
    vs_collection,
    vs_arm,
    net_gain,
    n,
    delta,
    interval_low,
    interval_high,
    p_holm
from paired_contrasts
where outcome = 'final' and p_holm < 0.05
order by p_holm, contrast_order
