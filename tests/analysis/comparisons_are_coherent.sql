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
left join {{ ref('paired_contrasts') }} as contrasts
    on
        pairs.x_cell_id = contrasts.x_cell_id
        and pairs.y_cell_id = contrasts.y_cell_id
        and pairs.measure = 'pass'
        and contrasts.outcome = 'final'
where
    greatest(
        abs(pairs.y_mean - pairs.x_mean - pairs.delta),
        pairs.interval_low - pairs.delta,
        pairs.delta - pairs.interval_high
    ) > 1e-9 * measures.largest
    or pairs.n > least(pairs.n_x_problems, pairs.n_y_problems)
    or pairs.p_holm < pairs.p
    or pairs.p_holm != contrasts.p_holm
