with differences as (
    select
        {{ contrast_scope('one') }},
        one.outcome,
        one.contrast_order,
        one.n,
        one.net_gain,
        one.delta,
        other.contrast_order as vs_contrast_order,
        other.actor_model as vs_actor_model,
        other.n as vs_n,
        other.net_gain as vs_net_gain,
        other.delta as vs_delta,
        other.delta - one.delta as difference,
        least(one.n_units, other.n_units) as n_units,
        least(one.degrees_of_freedom, other.degrees_of_freedom) as degrees_of_freedom,
        one.variance + other.variance - 2 * list_dot_product(one.unit_errors, other.unit_errors)
            as difference_variance,
        -- As for one contrast, at least the shift that one problem at the far extreme would cause.
        greatest(
            sqrt(greatest(difference_variance, 0)),
            (2 + abs(difference)) / case
                when difference_variance > 1e-15 then least(one.n, other.n)
                else least(one.n_units, other.n_units)
            end
        ) as standard_error,
        coalesce(one.caveat, other.caveat) as contrast_caveat
    from {{ ref('int_actor_contrasts') }} as one
    inner join {{ ref('int_actor_contrasts') }} as other
        on one.family = other.family and one.contrast_order < other.contrast_order
    where one.meets_later_actors
),

estimates as (
    {{ with_critical_t('differences') }}
),

margins as (
    select
        estimates.*,
        resampled.ci_low,
        resampled.ci_high,
        estimates.critical * estimates.standard_error as margin
    from estimates
    left join {{ ref('int_bootstrap_differences') }} as resampled
        using (contrast_order, vs_contrast_order)
)

select
    collection,
    benchmark_id,
    arm,
    vs_collection,
    vs_arm,
    outcome,
    actor_model,
    vs_actor_model,
    n,
    net_gain,
    delta,
    vs_n,
    vs_net_gain,
    vs_delta,
    difference,
    ci_low,
    ci_high,
    nullif(concat_ws(
        ' ',
        contrast_caveat,
        case
            when n != vs_n and outcome not like '%recovery'
                then {{ message("The actors' contrasts are on different problems, {n:count} and
                    {vs_n:count}, which alone can make them differ.") }}
        end,
        case
            when ci_low = ci_high or (ci_low * ci_high > 0 and abs(difference) <= margin)
                then {{ message("The bootstrap interval is too sure here. Quote `interval_low` and
                    `interval_high`.") }}
        end
    ), '') as caveat,
    case when n_units > 1 then greatest(difference - margin, -2) end as interval_low,
    case when n_units > 1 then least(difference + margin, 2) end as interval_high,
    -- The square of t is F, whose tail is quicker to find. There can be very many rows.
    case
        when n_units > 1
            then {{ function('f_test_p') }}(
                pow(difference / standard_error, 2), 1, degrees_of_freedom
            )
    end as p,
    {{ cell_key() }} as cell_id
from margins
order by contrast_order, vs_contrast_order
