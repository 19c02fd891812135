-- A label on which the runs of a problem disagree is no property of that problem.
with problems as (
    select
        benchmark_id,
        problem_uid,
        slice_name,
        one_value as slice_value
    from {{ ref('int_problem_labels') }}
    where one_value = other_value
),

-- One value splits nothing, and a value for nearly every problem is an id.
useful as (
    select
        benchmark_id,
        slice_name
    from problems
    group by all
    having count(distinct slice_value) between 2 and greatest(count(*) / 2, 10)
)

select problems.* from problems
semi join useful using (benchmark_id, slice_name)
