-- How many of the runs that reach each later verdict pass it?
-- depends_on: {{ ref('recovery_by_verdict') }}
select
    collection,
    benchmark_id,
    actor_model,
    arm,
    verdict_number,
    n_passed,
    n_reached,
    pass_rate,
    pass_rate_low,
    pass_rate_high
from recovery_by_verdict
where verdict_number > 1 and n_reached > 0
order by collection, benchmark_id, actor_model, arm, verdict_number
