{{ config(tags=['denominators']) }}

-- Recovery is the share of wrong first passes that ended right. Its denominator must be every
-- judged run that failed its first verdict, or runs that failed and then died drop out and flatter
-- it. So in each cell, (1 - first-pass accuracy) x judged runs = wrong first passes.
-- Returns the cells where a recount from `trajectories` disagrees with `cell_summary`.
with recounted as (
    select
        trajectories.cell_id,
        count(*) filter (where trajectories.judged and runs.first_pass_logged) as n_judged
    from {{ ref('trajectories') }} as trajectories
    inner join {{ ref('int_runs') }} as runs on trajectories.trajectory_id = runs.trajectory_id
    group by trajectories.cell_id
),

cells as (
    select
        cells.collection,
        cells.benchmark_id,
        cells.actor_model,
        cells.arm,
        cells.first_pass_accuracy,
        recounted.n_judged,
        cells.n_with_first_pass,
        -- With repeats the accuracy weighs problems equally, and so is no share of runs.
        case
            when cells.has_repeats then recounted.n_judged - cells.n_first_pass_right
            else (1 - cells.first_pass_accuracy) * recounted.n_judged
        end as expected_wrong,
        cells.n_first_pass_wrong,
        cells.n_recovered,
        cells.recovery_rate
    from {{ ref('cell_summary') }} as cells
    inner join recounted on cells.cell_id = recounted.cell_id
)

select *
from cells
where
    n_with_first_pass != n_judged
    or abs(coalesce(expected_wrong, 0) - coalesce(n_first_pass_wrong, 0)) > 1e-6
    or abs(coalesce(recovery_rate * expected_wrong, 0) - coalesce(n_recovered, 0)) > 1e-6
