with listed as (
    select
        benchmark_id,
        count(*) as n_listed
    from {{ ref('int_compared_pairs') }}
    group by benchmark_id
),

benchmarks as (
    select
        benchmark_id,
        count(*) as n_cells,
        count(*) * (count(*) - 1) // 2 as n_pairs
    from {{ ref('int_cells') }}
    group by benchmark_id
)

{{ check(
    'benchmarks inner join listed using (benchmark_id)', about='benchmark',
    where='n_listed < n_pairs',
    status="'not_checkable'",
    summary="Of the {n_pairs:count} pairs of its {n_cells:count} cells, only arms of one actor,
        pairs with the baseline and neighbours in rank were compared and audited. In
        `difference_in_differences`, each actor meets only the first.",
) }}
