-- Every build leaves this empty, so no fit outlives its data. `rolecall fit` fills it.
select
    cast(null as string) as cohort,
    cast(null as string) as provenance,
    cast(null as string) as scope,
    cast(null as string) as metric,
    cast(null as double) as value,
    cast(null as bigint) as n,
    cast(null as string) as note
where false
