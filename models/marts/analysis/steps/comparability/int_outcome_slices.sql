with outcomes as (
    select
        means.benchmark_id,
        means.cell_id,
        means.measure,
        slices.slice_name,
        slices.slice_value,
        round(means.mean, 9) as outcome,
        count(*) as n_problems
    from {{ ref('problem_measures') }} as means
    inner join {{ ref('int_measures') }} as measures using (benchmark_id, measure)
    inner join {{ ref('int_problem_slices') }} as slices using (benchmark_id, problem_uid)
    where measures.is_primary
    group by all
),

ties as (
    select
        cell_id,
        slice_name,
        lgamma(sum(n_problems) + 1) - sum(lgamma(n_problems + 1)) as log_ways
    from outcomes
    group by cell_id, slice_name, outcome
),

slices as (
    select
        benchmark_id,
        cell_id,
        measure,
        slice_name,
        sum(n_problems) as n_in_slice,
        min(outcome) as lowest,
        max(outcome) as highest,
        lag(highest) over (partition by cell_id, slice_name order by lowest, highest) as below,
        max(highest) over slicing - min(lowest) over slicing as spread
    from outcomes
    group by benchmark_id, cell_id, measure, slice_name, slice_value
    window slicing as (partition by cell_id, slice_name)
),

slicings as (
    select
        benchmark_id,
        cell_id,
        measure,
        slice_name,
        count(*) as n_slices,
        {{ total('n_in_slice') }} as n_problems,
        -- The slices' outcomes do not overlap, and no slice has both the best and the worst.
        -- A rule on a score would not put one value in two slices, as three slices of passes must.
        bool_and(
            coalesce(lowest > below or (lowest = below and measure = 'pass'), true)
            and highest - lowest < spread
        ) as separates,
        lgamma(n_slices + 1) + sum(lgamma(n_in_slice + 1)) - lgamma(n_problems + 1) as log_chance
    from slices
    group by benchmark_id, cell_id, measure, slice_name
    -- A label that separates the outcomes of every cell is simply a good one.
    qualify separates and not bool_and(separates) over (partition by benchmark_id, slice_name)
)

select slicings.* exclude (separates, log_chance)  -- noqa: RF02
from slicings
inner join ties using (cell_id, slice_name)
group by all
-- The chance that labels dealt at random would separate them so.
having min(slicings.log_chance) + sum(ties.log_ways) < ln(0.001)
