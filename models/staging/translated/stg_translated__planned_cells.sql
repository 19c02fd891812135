-- A launch whose runs are all copies of another's plans nothing more.
with copies as (
    select launch from {{ ref('stg_translated__runs') }}
    group by launch
    having bool_and(set_aside_reason is not null) and bool_or(set_aside_reason = 'duplicate')
),

started as (
    select distinct {{ cell_scope('runs') }} from {{ ref('stg_translated__runs') }} as runs
    where runs.set_aside_reason is null
),

listed as (
    select
        setups.source_format,
        {{ cell_scope('setups') }},
        setups.is_reported_empty,
        unnest(setups.plans, recursive := true)  -- noqa: AL03
    from {{ ref('stg_translated__setups') }} as setups
    anti join copies on setups.launch = copies.launch
),

plans as (
    select
        listed.source_format,
        {{ cell_scope('listed') }},
        min(listed.file) as plan_file,
        max({{ as_integer('listed.n') }}) as n_planned,
        bool_and(listed.is_reported_empty) as is_reported
    from listed
    left join started using (collection, benchmark_id, actor_model, arm)
    where started.arm is null or listed.is_false_start is not true
    group by listed.source_format, {{ cell_scope('listed') }}, listed.key
)

select
    plans.source_format,
    {{ cell_scope('plans') }},
    plans.plan_file,
    {{ total('plans.n_planned') }} as n_planned,
    false as is_binding,
    bool_and(bool_and(plans.is_reported)) over whole_cell as is_reported
from plans
group by plans.source_format, {{ cell_scope('plans') }}, plans.plan_file
window whole_cell as (partition by {{ cell_scope('plans') }})
-- A cell's plan is the sum over its launches, so one unknown part leaves it unknown.
qualify bool_and(count(plans.n_planned) = count(*)) over whole_cell
