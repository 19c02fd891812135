-- A problem counts only if every cell of the effect has the measure on it.
with problems as materialized (
    select
        weights.effect_order,
        problems.measure,
        problems.cluster_id,
        cast(max(problems.n_measured) > 2 * min(problems.n_measured) as bigint) as n_uneven,
        {{ settled(
            sorted_sum('weights.weight * problems.mean'), 'max(abs(weights.weight * problems.mean))'
        ) }} as contrast
    from {{ ref('int_factor_weights') }} as weights
    inner join {{ ref('problem_measures') }} as problems on weights.cell_id = problems.cell_id
    group by weights.effect_order, problems.measure, problems.problem_uid, problems.cluster_id
    having count(*) = min(weights.n_cells)
),

means as (
    {{ mean_over_problems(
        'problems', ['effect_order', 'measure'], 'contrast', counts=['n_uneven']
    ) }}
),

estimates as (
    {{ with_critical_t('means') }}
),

effects as (
    select distinct * exclude (cell_id, weight) from {{ ref('int_factor_weights') }}
),

described as (
    select
        designs.collection,
        designs.benchmark_id,
        designs.actor_model,
        designs.is_simulated,
        effects.* exclude (effect_order),  -- noqa: RF02
        -- Cells with far fewer runs often miss rare passes, and so look both worse and steady.
        estimates.* replace (greatest(  -- noqa: RF02
            estimates.standard_error,
            case
                when
                    estimates.measure = 'pass'
                    and estimates.varies
                    and 2 * estimates.n_uneven > estimates.n
                    and estimates.n_nonzero_units < {{ few_differences() }}
                    then (1 + abs(estimates.mean)) / estimates.n
            end
        ) as standard_error),
        measures.measure_order,
        measures.is_primary,
        measures.lower_is_better,
        (measures.range_high - measures.range_low)
        * case when effects.with_factor is null then 1 else 2 end as width
    from estimates
    inner join effects on estimates.effect_order = effects.effect_order
    inner join {{ ref('int_factor_designs') }} as designs on effects.design = designs.design
    inner join {{ ref('int_measures') }} as measures
        on designs.benchmark_id = measures.benchmark_id and estimates.measure = measures.measure
)

select
    collection,
    benchmark_id,
    actor_model,
    cast(null as string) as arm,
    {{ no_other_side() }},
    measure,
    factor,
    level,
    vs_level,
    with_factor,
    with_level,
    with_vs_level,
    n,
    mean as delta,
    {{ t_interval_end('-', '-width') }} as interval_low,
    {{ t_interval_end('+', 'width') }} as interval_high,
    {{ t_or_sign_p(function('student_t_p') ~ '(mean / standard_error, degrees_of_freedom)') }} as p,
    case when varies then 'paired_t' else 'sign' end as method,
    n_units,
    n_cells,
    is_primary,
    lower_is_better,
    is_simulated,
    effect_order,
    measure_order,
    p < {{ significance_level() }} as is_significant,
    cast(null as string) as cell_id
from described
order by design, measure_order, effect_order
