with pairs as (
    select
        {{ pair_scope('judged') }},
        corrections.*,
        judged.delta as judge_delta,
        judged.verdict as judge_verdict,
        judged.holm_family,
        judged.lower_is_better,
        judged.smallest_effect,
        judged.range_high - judged.range_low as width,
        judged.pair_order,
        judged.measure_order
    from {{ ref('int_corrections') }} as corrections
    inner join {{ ref('comparisons') }} as judged using (x_cell_id, y_cell_id, measure)
),

-- What the shared paired test reads. Only labelled problems show how the sides differ.
sums as (
    select
        * replace (n_trusted as n),
        greatest(-width, least(width, estimate)) as mean,
        measure = 'pass' as is_pass,
        true as is_clustered,
        largest as largest_unit_mean,
        n_runs as n_x_runs,
        n_runs as n_y_runs,
        cast(null as bigint) as x_higher,
        cast(null as bigint) as y_higher
    from pairs
    where has_enough
),

tests as (
    {{ paired_tests('sums') }}
),

tested as (  -- noqa: ST03
    select
        pairs.*,
        tests.mean as delta,
        tests.interval_low,
        tests.interval_high,
        tests.p
    from pairs
    left join tests using (x_cell_id, y_cell_id, measure)
),

decided as (  -- noqa: ST03
    select * from {{ function('with_verdicts') }}('tested')
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    vs_collection,
    vs_arm,
    vs_actor_model,
    x_cell_id as cell_id,
    y_cell_id as vs_cell_id,
    x_cell_id,
    y_cell_id,
    measure,
    n,
    n_trusted,
    n_units,
    n_more_needed,
    judge_delta,
    judge_verdict,
    trusted_mean as trusted_delta,
    delta,
    interval_low,
    interval_high,
    p,
    p_holm,
    case when has_enough then verdict end as verdict,
    changes_verdict,
    case when has_enough then weight end as weight,
    family_size,
    lower_is_better,
    smallest_effect,
    pair_order,
    measure_order
from {{ function('against_judge') }}('decided')
order by pair_order, measure_order
