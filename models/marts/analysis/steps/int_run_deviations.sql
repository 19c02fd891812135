with problems as (
    select
        runs.cell_id,
        runs.measure,
        count(*) as n_runs,
        {{ scale_of('measures.largest') }} as scale,
        list_sort(list(runs.value)) as sorted
    from {{ ref('int_run_measures') }} as runs
    inner join {{ ref('int_cells') }} as cells on runs.cell_id = cells.cell_id
    inner join {{ ref('int_measures') }} as measures
        on runs.benchmark_id = measures.benchmark_id and runs.measure = measures.measure
    where cells.has_repeats
    group by runs.cell_id, runs.measure, runs.problem_uid
)

select
    cell_id,
    measure,
    sqrt(
        {{ sorted_sum('list_var_samp([one / scale for one in sorted])') }}
        / count(*) filter (where n_runs > 1)
    ) * min(scale) as deviation,
    {{ fine_sum('1 / n_runs') }} / count(*) as share_left
from problems
group by cell_id, measure
having max(n_runs) > 1
