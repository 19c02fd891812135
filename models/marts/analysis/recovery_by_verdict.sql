with wrong as (
    select
        trajectory_id,
        first_passing_verdict
    from {{ ref('trajectories') }}
    where first_pass_wrong
),

steps as (
    select
        calls.cell_id,
        calls.call_index + 1 as verdict_number,
        count(*) as n_reached,
        count(*) filter (where calls.verdict = 1) as n_passed
    from {{ ref('evaluator_calls') }} as calls
    inner join wrong on calls.trajectory_id = wrong.trajectory_id
    where calls.call_index > 0 and coalesce(calls.call_index < wrong.first_passing_verdict, true)
    group by calls.cell_id, calls.call_index
),

running as (
    select
        *,
        cast(sum(n_passed) over (partition by cell_id order by verdict_number) as bigint)
            as n_passed_so_far
    from steps
)

select
    cells.collection,
    cells.benchmark_id,
    cells.actor_model,
    cells.arm,
    cells.cell_id,
    running.verdict_number,
    running.n_reached,
    running.n_passed,
    {{ rate_with_interval(
        'pass_rate', 'running.n_passed', 'running.n_reached', 'cells.is_clustered'
    ) }},
    cells.n_first_pass_wrong,
    running.n_passed_so_far,
    {{ rate_with_interval(
        'cumulative_recovery_rate', 'running.n_passed_so_far', 'cells.n_first_pass_wrong',
        'cells.is_clustered'
    ) }}
from running
inner join {{ ref('cell_summary') }} as cells on running.cell_id = cells.cell_id
order by cells.cell_order, running.verdict_number
