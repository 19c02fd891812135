with corrections as (
    select
        {{ cell_scope('cells') }},
        cells.cell_order,
        corrections.*,
        measures.range_low,
        measures.range_high,
        measures.measure_order,
        case
            when corrections.has_enough
                then greatest(measures.range_low, least(measures.range_high, corrections.estimate))
        end as mean
    from {{ ref('int_corrections') }} as corrections
    inner join {{ ref('int_cells') }} as cells on corrections.y_cell_id = cells.cell_id
    inner join {{ ref('int_measures') }} as measures
        on cells.benchmark_id = measures.benchmark_id and corrections.measure = measures.measure
    where corrections.x_cell_id is null
),

-- A rate has the interval of its trusted grades alone, on as many more runs as the judge is worth.
sized as (
    select
        *,
        case
            when measure != 'pass' or not has_enough then null
            when n_runs = n_units then n_equal_units
            else {{ effective_runs(
                'trusted_mean', 'trusted_variance', 'n_units', 'n_equal_units', 'n_runs',
                critical='critical'
            ) }}
        end * if(varies, trusted_variance / pow(standard_error, 2), 1) as n_effective
    from ({{ with_critical_t('corrections') }}) as with_critical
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
    y_cell_id as cell_id,
    measure,
    n,
    n_trusted,
    n_units,
    n_more_needed,
    judged_mean as judge_mean,
    trusted_mean,
    mean,
    case when has_enough then coalesce(rate_low, {{ t_interval_end('-', 'range_low') }}) end
        as interval_low,
    case when has_enough then coalesce(rate_high, {{ t_interval_end('+', 'range_high') }}) end
        as interval_high,
    case when has_enough then weight end as weight,
    measure_order
from rates
order by cell_order, measure_order
