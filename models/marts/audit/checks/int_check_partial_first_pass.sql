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

{{ check(
    'cells', about='cell', where='n_with_first_pass > 0 and n_graded_without > 0',
    summary="Only {n_with_first_pass of n_runs} runs have a readable first verdict, and
        {n_graded_without:count} of the others were graded.",
    detail="First-pass accuracy and recovery leave those out, so they may not be typical.",
    advice="Grade every first attempt.",
) }}
