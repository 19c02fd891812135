{{ config(materialized='ephemeral') }}

with selected as (
    select
        run_folder,
        source_file,
        unnest(selected_packets) as packet_id
    from {{ ref('stg_routing__runs') }}
),

attempts as (
    select * from {{ ref('stg_routing__attempts') }}
),

run_cells as (
    select distinct
        run_folder,
        collection,
        benchmark_id,
        actor_model,
        arm
    from attempts
),

-- A cell may span runs and sources, so its plan is every packet that any of them names.
packets as (
    select
        run_cells.collection,
        run_cells.benchmark_id,
        run_cells.actor_model,
        run_cells.arm,
        selected.packet_id,
        selected.source_file as plan_file,
        null as n_requested
    from selected
    inner join run_cells on selected.run_folder = run_cells.run_folder

    union all

    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        packet_id,
        null as plan_file,
        null as n_requested
    from attempts

    union all

    -- A run of a whole domain names no packet, and only counts them.
    select
        run_cells.collection,
        run_cells.benchmark_id,
        run_cells.actor_model,
        run_cells.arm,
        null as packet_id,
        runs.summary_file as plan_file,
        runs.n_requested
    from {{ ref('stg_routing__runs') }} as runs
    inner join run_cells on runs.run_folder = run_cells.run_folder
    where runs.n_requested is not null
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    greatest(count(distinct packet_id), max(n_requested)) as n_planned,
    min(plan_file) as plan_file,
    false as is_binding
from packets
group by collection, benchmark_id, actor_model, arm
having count(plan_file) > 0
