-- Which rules of an enforced arm reject the most turns, and in how many runs?
-- depends_on: {{ ref('enforcement_costs') }}
select
    collection,
    benchmark_id,
    actor_model,
    arm,
    role,
    violated_constraint,
    n_rejections,
    n_role_attempts,
    n_not_regenerated,
    n_runs_affected,
    n as n_runs
from enforcement_costs
where n_rejections > 0
order by
    n_rejections desc,
    collection asc,
    benchmark_id asc,
    actor_model asc,
    arm asc,
    role asc,
    violated_constraint asc
