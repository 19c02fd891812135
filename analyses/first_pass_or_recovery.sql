-- Does an arm win by starting right or by recovering?
-- depends_on: {{ ref('cell_summary') }}
select
    collection,
    benchmark_id,
    actor_model,
    arm,
    n_first_pass_right,
    n_with_first_pass,
    first_pass_accuracy,
    n_recovered,
    n_first_pass_wrong,
    recovery_rate
from cell_summary
where n_with_first_pass > 0
order by cell_order
