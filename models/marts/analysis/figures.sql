select
    collection,
    benchmark_id,
    actor_model,
    arm,
    vs_collection,
    vs_arm,
    vs_actor_model,
    metric,
    numerator,
    denominator,
    value,
    caveat,
    description,
    mart
from {{ ref('int_figures') }}
order by all
