with tested as (  -- noqa: ST03
    select
        pairs.*,
        tests.measure,
        {{ comparison_columns('tests', 'measures') }},
        tests.n_x_runs,
        tests.n_y_runs,
        x.n_problems as n_x_problems,
        y.n_problems as n_y_problems,
        measures.measure_kind,
        measures.is_primary,
        measures.range_low,
        measures.range_high,
        measures.measure_order,
        pairs.family || ' / ' || tests.measure as holm_family,
        nullif(concat_ws(
            ' ',
            case when measures.measure_kind != 'effort' then confounds.caveat end,
            'The score is missing more often in ' || gaps.affected_name || '.'
        ), '') as caveat
    from {{ ref('int_compared_pairs') }} as pairs
    inner join {{ ref('int_paired_tests') }} as tests
        on pairs.x_cell_id = tests.x_cell_id and pairs.y_cell_id = tests.y_cell_id
    inner join {{ ref('int_measures') }} as measures
        on pairs.benchmark_id = measures.benchmark_id and tests.measure = measures.measure
    inner join {{ ref('measure_summary') }} as x
        on pairs.x_cell_id = x.cell_id and tests.measure = x.measure
    inner join {{ ref('measure_summary') }} as y
        on pairs.y_cell_id = y.cell_id and tests.measure = y.measure
    left join {{ ref('int_contrast_caveats') }} as confounds
        on
            pairs.x_cell_id = confounds.x_cell_id
            and pairs.y_cell_id = confounds.y_cell_id
            and confounds.outcome = 'final'
    left join {{ ref('int_pair_missing_scores') }} as gaps
        on
            pairs.x_cell_id = gaps.x_cell_id
            and pairs.y_cell_id = gaps.y_cell_id
            and tests.measure = gaps.measure
            and gaps.is_one_sided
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
    holm_family,
    holm_family_size,
    measure_kind,
    is_primary,
    lower_is_better,
    range_low,
    range_high,
    smallest_effect,
    is_with_baseline,
    are_neighbours,
    is_simulated,
    x_cell_id,
    y_cell_id,
    pair_order,
    measure_order,
    family_size,
    degrees_of_freedom,
    x_cell_id as cell_id,
    y_cell_id as vs_cell_id
from {{ function('with_verdicts') }}('tested')
order by pair_order, measure_order
