{{ config(materialized='ephemeral') }}

with runs as (
    select * from {{ ref('stg_translated__runs') }}
    where set_aside_reason is null
),

own as (
    select
        items.*,
        runs.source_format,
        runs.benchmark_id,
        concat_ws(' ', runs.problem_uid, runs.question) as problem
    from ({{ run_items('labels', dict.fromkeys(['kind', 'name', 'value'], 'string')) }}) as items
    inner join runs on items.trajectory_id = runs.trajectory_id
),

-- Solvers write metadata too, but a property of the problem is the same in all of its runs.
properties as (
    select
        source_format,
        benchmark_id,
        name
    from own
    where kind is null or kind = 'metadata'
    group by source_format, benchmark_id, name
    having
        count(kind) = count(*)
        and count(distinct concat_ws(' ', problem, value)) = count(distinct problem)
        and count(distinct value) between 2 and least(
            count(distinct problem) - 1, greatest(count(distinct problem) / 2, 10), 200
        )
),

kept as (
    select
        own.trajectory_id,
        if(own.kind = 'metadata', 'slice', own.kind) as kind,
        own.name,
        own.value
    from own
    left join properties using (source_format, benchmark_id, name)
    where
        own.value is not null
        and if(own.kind = 'metadata', properties.name is not null, own.kind is not null)
),

of_launches as (
    select
        runs.trajectory_id,
        unnest(setups.labels, recursive := true)  -- noqa: AL03
    from runs
    inner join {{ ref('stg_translated__setups') }} as setups on runs.launch = setups.launch
)

select * from kept  -- noqa: AM07
union all by name
select of_launches.* from of_launches
anti join kept
    on
        of_launches.trajectory_id = kept.trajectory_id and of_launches.name = kept.name
        and (of_launches.kind = kept.kind or kept.kind != 'slice')
