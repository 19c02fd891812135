{{ config(materialized='ephemeral') }}

with cells as (
    select
        {{ cell_scope('runs') }},
        count(*) as n_runs,
        count(*) filter (where runs.is_unchecked and runs.value = 1) as n_free,
        {{ name_some('case when runs.is_unchecked then runs.problem_uid end') }} as tasks
    from {{ ref('stg_tau2__simulations') }} as runs
    where runs.set_aside_reason is null
    group by {{ cell_scope('runs') }}
)

select
    {{ cell_scope('cells') }},
    'tau2_free_passes' as check_name,
    'warn' as status,
    {{ message("{n_free of n_runs} runs passed a task that has no evaluation criteria ({tasks}),
        which tau2-bench rewards for any conversation that ends. Give those tasks criteria, or
        leave them out.") }} as message
from cells
where cells.n_free > 0
