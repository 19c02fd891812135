{{ config(meta={
    'question': "Does every graded run have a first pass?",
}) }}

with cells as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        count(*) as n_runs,
        count(first_pass_correct) as n_with_first_pass,
        count(*) filter (where graded and first_pass_correct is null) as n_graded_without
    from {{ ref('trajectories') }}
    group by collection, benchmark_id, actor_model, arm
)

select
    {{ cell_scope('cells') }},
    'partial_first_pass' as check_name,
    'warn' as status,
    {{ message("Only {n_with_first_pass of n_runs} runs have a readable first verdict, and
        {n_graded_without:count} of the others were graded. First-pass accuracy and recovery leave
        those out, so they may not be typical. Grade every first attempt.") }} as message
from cells
where cells.n_with_first_pass > 0 and cells.n_graded_without > 0
