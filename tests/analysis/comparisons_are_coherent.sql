select
    {{ pair_scope('pairs') }},
    pairs.measure,
    pairs.n,
    pairs.x_mean,
    pairs.y_mean,
    pairs.delta,
    pairs.interval_low,
    pairs.interval_high
from {{ ref('comparisons') }} as pairs
inner join {{ ref('int_measures') }} as measures
    on pairs.benchmark_id = measures.benchmark_id and pairs.measure = measures.measure
where
    greatest(
        abs(pairs.y_mean - pairs.x_mean - pairs.delta),
        pairs.interval_low - pairs.delta,
        pairs.delta - pairs.interval_high
    ) > 1e-9 * measures.largest
    or pairs.n > least(pairs.n_x_problems, pairs.n_y_problems)
    or pairs.p_holm < pairs.p
