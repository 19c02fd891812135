with means as (
    {{ mean_over_problems(
        ref('problem_measures'), ['cell_id', 'measure'], 'mean', counts=['n_measured']
    ) }}
),

estimates as (
    {{ with_critical_t('means') }}
),

sized as (
    select
        {{ cell_scope('cells') }},
        cells.cell_id,
        cells.cell_order,
        cells.arm_label,
        cells.is_simulated,
        cells.n as n_runs,
        measures.* exclude (benchmark_id),  -- noqa: RF02
        estimates.* exclude (cell_id, measure),  -- noqa: RF02
        case
            when estimates.n is null then null
            when measures.measure_kind != 'pass' then 't'
            else cells.interval_method
        end as method,
        case method
            when 'wilson' then estimates.n
            when 'clustered'
                then {{ effective_runs(
                    'mean', 'pow(standard_error, 2)', 'n_units', 'n_equal_units', 'n_measured',
                    critical='critical'
                ) }}
        end as n_effective
    from {{ ref('cell_summary') }} as cells
    inner join {{ ref('int_measures') }} as measures on cells.benchmark_id = measures.benchmark_id
    left join estimates
        on cells.cell_id = estimates.cell_id and measures.measure = estimates.measure
),

rates as (
    select
        *,
        {{ clustered_interval('rate_', 'mean', 'n_effective') }}
    from sized
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    {{ no_other_side() }},
    measure,
    n_runs,
    coalesce(n_measured, 0) as n_measured,
    coalesce(n, 0) as n_problems,
    coalesce(n_units, 0) as n_units,
    mean,
    coalesce(rate_low, {{ t_interval_end('-', 'range_low') }}) as interval_low,
    coalesce(rate_high, {{ t_interval_end('+', 'range_high') }}) as interval_high,
    method as interval_method,
    measure_kind,
    is_primary,
    decides_pass,
    lower_is_better,
    range_low,
    range_high,
    arm_label,
    is_simulated,
    cell_id,
    cell_order,
    measure_order
from rates
order by cell_order, measure_order
