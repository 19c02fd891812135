-- A cell that was planned, or whose runs were all set aside, is a cell too.
with named as (
    select {{ cell_scope('logged') }} from {{ ref('int_cells') }} as logged
    union
    select {{ cell_scope('planned') }} from {{ ref('int_staged_planned_cells') }} as planned
    where planned.benchmark_id is not null
    union
    select {{ cell_scope('fates') }} from {{ ref('int_staged_record_fates') }} as fates
    anti join {{ ref('int_runs') }} as runs on fates.trajectory_id = runs.trajectory_id
    where fates.trajectory_id is not null
),

keyed as (
    select
        *,
        {{ cell_key() }} as cell_id
    from named
),

counts as (
    select
        cell_id,
        count(*) as n_runs
    from {{ ref('int_runs') }}
    group by cell_id
)

select
    keyed.cell_id,
    {{ cell_scope('keyed') }},
    logged.arm_label,
    logged.is_baseline,
    logged.source_format,
    logged.is_simulated,
    coalesce(counts.n_runs, 0) as n_runs,
    coalesce(logged.n_problems, 0) as n_problems,
    logged.has_repeats,
    logged.cell_order,
    caveats.caveat as text_caveat
from keyed
left join {{ ref('int_cells') }} as logged on keyed.cell_id = logged.cell_id
left join counts on keyed.cell_id = counts.cell_id
left join {{ ref('int_text_caveats') }} as caveats on keyed.cell_id = caveats.cell_id
order by logged.cell_order nulls last, {{ cell_scope('keyed') }}
