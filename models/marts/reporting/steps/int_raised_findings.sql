{{ config(materialized='ephemeral') }}

select
    cast(null as string) as collection,
    cast(null as string) as benchmark_id,
    cast(null as string) as actor_model,
    cast(null as string) as arm,
    cast(null as string) as vs_collection,
    cast(null as string) as vs_arm,
    cast(null as string) as vs_actor_model,
    cast(null as string) as x_name,
    cast(null as string) as y_name,
    cast(null as string) as check_name,
    cast(null as string) as listed_name,
    cast(null as string) as status,
    cast(null as string) as summary,
    cast(null as string) as detail,
    cast(null as string) as advice,
    cast(null as string) as message,
    cast(null as string) as passed,
    cast(null as double) as severity,
    cast(null as string) as cause,
    cast(null as string[][]) as touched_pairs
where false
{{ union_formats_by_actor('findings') }}
{{ union_checks() }}
{{ union_studies('findings') }}
