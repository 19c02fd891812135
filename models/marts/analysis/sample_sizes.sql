with tests as (
    {{ with_run_deviations(ref('int_paired_tests')) }}
),

-- A side without repeats is taken to vary from run to run as the other does.
parts as (
    select
        {{ pair_scope('pairs') }},
        pairs.is_simulated,
        pairs.pair_order,
        tests.*,
        measures.measure_order,
        measures.smallest_effect,
        {{ setting('smallest_effect') }} as effect,
        measures.range_high - measures.range_low as width,
        pow(coalesce(tests.x_deviation, tests.y_deviation) / width, 2) as x_within,
        pow(coalesce(tests.y_deviation, tests.x_deviation) / width, 2) as y_within,
        x_within * coalesce(tests.x_share_left, 1) + y_within * coalesce(tests.y_share_left, 1)
            as from_runs
    from tests
    inner join {{ ref('int_compared_pairs') }} as pairs
        on tests.x_cell_id = pairs.x_cell_id and tests.y_cell_id = pairs.y_cell_id
    inner join {{ ref('int_measures') }} as measures
        on pairs.benchmark_id = measures.benchmark_id and tests.measure = measures.measure
    where measures.smallest_effect > 0
),

-- Without repeats, nothing shows how much of the variance they would remove.
designs as (
    select
        *,
        unnest(case when from_runs is null then [1] else [1, 2, 3, 5, 10] end) as repeats
    from parts
),

variances as (
    select
        *,
        coalesce(greatest(variance - from_runs, 0) + (x_within + y_within) / repeats, variance)
            as planned_variance
    from designs
)

select
    {{ pair_scope('variances') }},
    variances.measure,
    variances.repeats,
    cast({{ problems_needed('variances', 'effect', 'planned_variance') }} as bigint) as n_needed,
    variances.smallest_effect,
    variances.n,
    variances.is_simulated,
    variances.x_cell_id,
    variances.y_cell_id,
    variances.x_cell_id as cell_id,
    variances.y_cell_id as vs_cell_id
from variances
where n_needed is not null
order by variances.pair_order, variances.measure_order, variances.repeats
