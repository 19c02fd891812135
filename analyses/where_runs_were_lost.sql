-- Which cells lost runs between the plan and a grade, and why?
-- depends_on: {{ ref('attrition') }}
select
    collection,
    benchmark_id,
    actor_model,
    arm,
    n_planned,
    n_missing,
    n_logged,
    n_graded,
    causes
from attrition
where n_graded < n_logged or n_missing > 0 or n_never_completed > 0
order by n_logged - n_graded desc, collection, benchmark_id asc, actor_model asc, arm asc
