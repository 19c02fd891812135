with logged as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        count(*) as n_logged,
        count(*) filter (where judged) as n_judged,
        count(*) filter (where graded) as n_graded,
        count(*) filter (where judged and not graded) as n_judged_ungraded,
        count(*) filter (where outcome = 'unjudged' and attrition) as n_unjudged,
        count(*) filter (where is_score_only) as n_score_only
    from {{ ref('trajectories') }}
    group by collection, benchmark_id, actor_model, arm
),

unscored_runs as (
    select
        runs.collection,
        runs.benchmark_id,
        runs.actor_model,
        runs.arm,
        coalesce(runs.attrition_cause, 'not_logged') as cause,
        count(*) as n_runs
    from {{ ref('trajectories') }} as runs
    anti join {{ ref('scores') }} as scores on runs.trajectory_id = scores.trajectory_id
    -- Transcripts that nobody has scored yet have lost nothing.
    where
        runs.is_score_only
        and runs.benchmark_id in (
            select measures.benchmark_id from {{ ref('int_measures') }} as measures
            where measures.measure_kind = 'score'
        )
    group by all
),

unscored as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        {{ total('n_runs') }} as n_unscored,
        string_agg(
            {{ quoted('cause', '') }} || ': ' || n_runs, '; ' order by n_runs desc, cause asc
        ) as unscored_causes
    from unscored_runs
    group by collection, benchmark_id, actor_model, arm
),

causes as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        {{ total("case when stage = 'never_completed' then n_runs end") }} as n_never_completed,
        string_agg(
            {{ quoted('cause', '') }} || ' (' || stage || '): ' || n_runs,
            '; ' order by n_runs desc, cause asc, stage asc
        ) as causes
    from {{ ref('attrition_causes') }}
    group by collection, benchmark_id, actor_model, arm
),

planned as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        {{ total('n_planned') }} as n_planned
    from {{ ref('int_staged_planned_cells') }}
    where benchmark_id is not null
    group by collection, benchmark_id, actor_model, arm
),

-- Full joins, because a cell of which no run was logged is the worst attrition of all.
cells as (
    select *  -- noqa: RF02
    from logged
    full join planned using (collection, benchmark_id, actor_model, arm)
    full join causes using (collection, benchmark_id, actor_model, arm)
    left join unscored using (collection, benchmark_id, actor_model, arm)
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    {{ cell_key() }} as cell_id,
    n_planned,
    n_planned - least(coalesce(n_logged, 0), n_planned) as n_missing,
    greatest(coalesce(n_logged, 0), n_planned) - n_planned as n_extra,
    coalesce(n_never_completed, 0) as n_never_completed,
    coalesce(n_logged, 0) as n_logged,
    coalesce(n_judged, 0) as n_judged,
    coalesce(n_graded, 0) as n_graded,
    coalesce(n_judged_ungraded, 0) as n_judged_ungraded,
    coalesce(n_unjudged, 0) as n_unjudged,
    causes,
    coalesce(n_score_only, 0) as n_score_only,
    coalesce(n_unscored, 0) as n_unscored,
    unscored_causes
from cells
order by collection, benchmark_id, actor_model, arm
