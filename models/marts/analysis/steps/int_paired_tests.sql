with passes as (
    select
        * exclude (x_only, y_only),
        false as is_clustered,
        n as n_units,
        n - 1 as degrees_of_freedom,
        n as n_x_runs,
        n as n_y_runs,
        x_only as x_higher,
        y_only as y_higher,
        y_only - x_only as total,
        (y_only - x_only) / n as mean
    from {{ ref('int_paired_counts') }}
    union all by name
    select
        *,
        true as is_clustered
    from {{ ref('int_paired_means') }}
),

sums as (
    select
        *,
        case when outcome = 'final' then 'pass' end as measure,
        1 as width,
        true as is_pass
    from passes
    union all by name
    select
        *,
        false as is_pass
    from {{ ref('int_paired_measures') }}
),

with_deviations as (
    {{ with_run_deviations('sums') }}
),

tests as (
    {{ paired_tests('with_deviations', ['x_deviation', 'y_deviation']) }}
)

select
    x_cell_id,
    y_cell_id,
    outcome,
    measure,
    method,
    n,
    n_units,
    n_x_runs,
    n_y_runs,
    x_total,
    y_total,
    x_higher,
    y_higher,
    total,
    mean,
    interval_low,
    interval_high,
    p,
    degrees_of_freedom,
    -- For planning. The variance is that of a problem's difference, as a share of the range.
    case
        when method = 'mcnemar' then (x_higher + y_higher) / n
        else n * pow(observed_error / width, 2)
    end as variance,
    varies,
    seldom_differ,
    n_nonzero_units
from tests
