{% set is_unreadable = '(given.value is null or abs(given.value) >= 1e100'
    ~ ' or given.value < measures.range_low or given.value > measures.range_high)' %}

with given as (
    select
        runs.cell_id,
        staged.trajectory_id,
        staged.logged_value,
        runs.benchmark_id,
        coalesce({{ score_measure('staged.score_name') }}, 'pass') as measure,
        staged.value,
        staged.is_superseded,
        staged.origin is not null and count(distinct staged.trajectory_id) over (
            partition by staged.origin, staged.score_name
        ) > 1 as is_ambiguous
    from {{ ref('int_staged_trusted_grades') }} as staged
    inner join {{ ref('trajectories') }} as runs on staged.trajectory_id = runs.trajectory_id
)

select
    given.cell_id,
    given.benchmark_id,
    given.trajectory_id,
    given.measure,
    min(given.value) as value,
    -- One that cannot be read, if there is one.
    arg_min(given.logged_value, ({{ is_unreadable }} is not true, given.logged_value))
        as logged_value,
    case
        when bool_or(measures.measure is null) then 'unjudged'
        when bool_and(given.is_superseded is true) then 'superseded'
        when bool_or(given.is_ambiguous) then 'ambiguous'
        when bool_or({{ is_unreadable }}) then 'unreadable'
        when min(given.value) != max(given.value) then 'conflicting'
    end as fault
from given
left join {{ ref('int_measures') }} as measures
    on given.benchmark_id = measures.benchmark_id and given.measure = measures.measure
group by given.cell_id, given.benchmark_id, given.trajectory_id, given.measure
