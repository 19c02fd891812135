{% set keys = ['pair_order', 'measure', 'slice_name', 'slice_value'] %}

with problems as (
    select
        problems.*,
        slices.slice_name,
        slices.slice_value,
        measures.range_high - measures.range_low as width,
        count(*) over (
            partition by problems.cell_id, problems.measure, slices.slice_name, slices.slice_value
        ) as n_problems
    from {{ ref('problem_measures') }} as problems
    inner join {{ ref('int_problem_slices') }} as slices
        on problems.benchmark_id = slices.benchmark_id and problems.problem_uid = slices.problem_uid
    inner join {{ ref('int_measures') }} as measures
        on problems.benchmark_id = measures.benchmark_id and problems.measure = measures.measure
),

shared as not materialized (
    select
        pairs.pair_order,
        pairs.is_clustered,
        x.measure,
        x.measure = 'pass' as is_pass,
        x.width,
        x.slice_name,
        x.slice_value,
        x.cluster_id,
        x.n_problems as n_x_problems,
        y.n_problems as n_y_problems,
        x.n_measured as n_x_runs,
        y.n_measured as n_y_runs,
        x.mean as x,
        y.mean as y
    from {{ ref('int_compared_pairs') }} as pairs
    inner join problems as x on pairs.x_cell_id = x.cell_id
    inner join problems as y
        on
            pairs.y_cell_id = y.cell_id
            and x.problem_uid = y.problem_uid
            and x.measure = y.measure
            and x.slice_name = y.slice_name
    where pairs.is_with_baseline
),

sums as (
    {{ paired_sums(
        'shared', keys + ['is_clustered', 'is_pass', 'width', 'n_x_problems', 'n_y_problems']
    ) }}
),

of_cells as (
    select
        sums.*,
        pairs.x_cell_id,
        pairs.y_cell_id
    from sums
    inner join {{ ref('int_compared_pairs') }} as pairs on sums.pair_order = pairs.pair_order
),

with_deviations as (
    {{ with_run_deviations('of_cells') }}
)

select * from ({{ paired_tests('with_deviations', ['x_deviation', 'y_deviation']) }}) as tests
