with problems as (
    select
        problems.*,
        measures.range_high - measures.range_low as width
    from {{ ref('problem_measures') }} as problems
    inner join {{ ref('int_measures') }} as measures
        on problems.benchmark_id = measures.benchmark_id and problems.measure = measures.measure
    where problems.measure != 'pass'
),

shared as not materialized (
    select
        pairs.pair_order,
        x.measure,
        x.width,
        x.cluster_id,
        x.n_measured as n_x_runs,
        y.n_measured as n_y_runs,
        x.mean as x,
        y.mean as y
    from {{ ref('int_compared_pairs') }} as pairs
    inner join problems as x on pairs.x_cell_id = x.cell_id
    inner join problems as y
        on pairs.y_cell_id = y.cell_id and x.problem_uid = y.problem_uid and x.measure = y.measure
),

sums as (
    {{ paired_sums('shared', ['pair_order', 'measure', 'width']) }}
)

select
    pairs.x_cell_id,
    pairs.y_cell_id,
    sums.* exclude (pair_order)  -- noqa: RF02
from sums
inner join {{ ref('int_compared_pairs') }} as pairs on sums.pair_order = pairs.pair_order
