{{ config(materialized='ephemeral') }}

select
    cast(null as string) as collection,
    cast(null as string) as benchmark_id,
    cast(null as string) as actor_model,
    cast(null as string) as arm,
    cast(null as string) as vs_collection,
    cast(null as string) as vs_arm,
    cast(null as string) as vs_actor_model,
    cast(null as string) as metric,
    cast(null as double) as numerator,
    cast(null as double) as denominator,
    cast(null as double) as value,
    cast(null as string) as caveat,
    cast(null as string) as description,
    cast(null as string) as mart
where false
{{ union_staged(ref('int_analysis_figures')) }}
{{ union_staged(ref('int_team_figures')) }}
{{ union_studies('figures') }}
