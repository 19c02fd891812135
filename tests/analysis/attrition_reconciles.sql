{{ config(tags=['attrition']) }}

-- Attrition is the runs that never got a grade. In each cell, logged runs = graded + only scored +
-- judged but ungraded + unjudged, and each run of the last two kinds has a cause.
-- Returns the cells where `attrition`, `attrition_causes` and `cell_summary` disagree on that.
with explained as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        {{ total('n_runs') }} as n_with_cause
    from {{ ref('attrition_causes') }}
    where stage != 'never_completed'
    group by collection, benchmark_id, actor_model, arm
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    attrition.n_logged,
    attrition.n_graded,
    attrition.n_judged_ungraded,
    attrition.n_unjudged,
    explained.n_with_cause
from {{ ref('attrition') }} as attrition
full join {{ ref('cell_summary') }} as cells using (collection, benchmark_id, actor_model, arm)
left join explained using (collection, benchmark_id, actor_model, arm)
where
    attrition.n_logged != attrition.n_graded + attrition.n_score_only
    + attrition.n_judged_ungraded + attrition.n_unjudged
    or attrition.n_judged != attrition.n_graded + attrition.n_judged_ungraded
    or attrition.n_logged is distinct from coalesce(cells.n, 0)
    or attrition.n_judged_ungraded + attrition.n_unjudged != coalesce(cells.n_ungraded, 0)
    or attrition.n_judged_ungraded + attrition.n_unjudged != coalesce(explained.n_with_cause, 0)
