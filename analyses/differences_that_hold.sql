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
    p_holm,
    family_size
from paired_contrasts
where outcome = 'final' and is_significant
order by p_holm, contrast_order
