with votes as (
    select
        collection,
        benchmark_id,
        arm,
        count(*) as n_items,
        count(*) filter (where is_tied) as n_tied,
        count(*) filter (where no_division and not is_tied) / count(*) as lowest_rate,
        count(*) filter (where no_division or is_tied) / count(*) as highest_rate
    from {{ ref('adjudicated_items') }}
    where no_division is not null
    group by collection, benchmark_id, arm
)

{{ check(
    'votes', about=['collection', 'benchmark_id', 'arm'],
    warn='n_tied > 0',
    summary="The judge's votes are tied on {n_tied of n_items} items.",
    detail=[('warns', "The order of the file decides those, so `no_division_rate` could be anything
        from {lowest_rate:percent} to {highest_rate:percent}.")],
    advice="Collect another vote on the rows of `adjudicated_items` where `is_tied`.",
    needs="a judge's readable votes",
) }}
