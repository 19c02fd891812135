with tested as (  -- noqa: ST03
    select
        pairs.*,
        tests.measure,
        tests.slice_name,
        tests.slice_value,
        {{ comparison_columns('tests', 'measures') }},
        tests.n_x_problems,
        tests.n_y_problems,
        tests.n_x_runs,
        tests.n_y_runs,
        nullif(concat_ws(
            ' ',
            overall.caveat,
            case
                when coalesce(x_made.cell_id, y_made.cell_id) is not null
                    then 'This slice seems to be made from the result of one side.'
            end
        ), '') as caveat,
        measures.is_primary,
        measures.measure_order,
        concat_ws(' / ', pairs.x_cell_id, pairs.y_cell_id, tests.measure) as holm_family
    from {{ ref('int_slice_tests') }} as tests
    inner join {{ ref('int_compared_pairs') }} as pairs on tests.pair_order = pairs.pair_order
    inner join {{ ref('int_measures') }} as measures
        on pairs.benchmark_id = measures.benchmark_id and tests.measure = measures.measure
    left join {{ ref('comparisons') }} as overall
        on tests.pair_order = overall.pair_order and tests.measure = overall.measure
    left join {{ ref('int_outcome_slices') }} as x_made
        on pairs.x_cell_id = x_made.cell_id and tests.slice_name = x_made.slice_name
    left join {{ ref('int_outcome_slices') }} as y_made
        on pairs.y_cell_id = y_made.cell_id and tests.slice_name = y_made.slice_name
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    vs_collection,
    vs_arm,
    vs_actor_model,
    measure,
    slice_name,
    slice_value,
    n,
    x_mean,
    y_mean,
    delta,
    interval_low,
    interval_high,
    p,
    p_holm,
    method,
    verdict,
    caveat,
    x_only,
    y_only,
    n_units,
    n_x_problems,
    n_y_problems,
    n_x_runs,
    n_y_runs,
    holm_family_size,
    is_primary,
    lower_is_better,
    smallest_effect,
    is_simulated,
    x_cell_id,
    y_cell_id,
    pair_order,
    measure_order,
    family_size,
    x_cell_id as cell_id,
    y_cell_id as vs_cell_id
from {{ function('with_verdicts') }}('tested')
order by pair_order, measure_order, slice_name, slice_value
