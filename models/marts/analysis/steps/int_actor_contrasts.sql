-- The `final` contrasts that another actor ran too.
with contrasts as (
    select
        *,
        dense_rank() over (order by collection, benchmark_id, arm, vs_collection, vs_arm) as family
    from {{ ref('paired_contrasts') }}
    where outcome = 'final'
    qualify count(*) over (partition by collection, benchmark_id, arm, vs_collection, vs_arm) > 1
),

-- What each unit adds to the error of the delta, so that the squares sum to its variance.
errors as (
    select
        contrasts.family,
        contrasts.contrast_order,
        coalesce('cluster ' || x.cluster_id, 'problem ' || x.problem_uid) as unit,
        {{ fine_sum('y.mean - x.mean - contrasts.delta') }}
        / sqrt(min(contrasts.n) * greatest(min(contrasts.n) - count(*), 1)) as error
    from contrasts
    inner join {{ ref('problem_measures') }} as x on contrasts.x_cell_id = x.cell_id
    inner join {{ ref('problem_measures') }} as y
        on contrasts.y_cell_id = y.cell_id and x.problem_uid = y.problem_uid
    where x.measure = 'pass' and y.measure = 'pass'
    group by all
),

units as (
    select distinct
        family,
        unit
    from errors
),

-- Each list has every unit of the family, so that a dot product of two is their covariance.
vectors as (
    select
        contrasts.contrast_order,
        list(coalesce(errors.error, 0) order by units.unit) as unit_errors
    from contrasts
    inner join units on contrasts.family = units.family
    left join errors
        on contrasts.contrast_order = errors.contrast_order and units.unit = errors.unit
    group by contrasts.contrast_order
)

select
    contrasts.*,
    vectors.unit_errors,
    -- Past the cap on pairs, each actor meets only the first.
    pairs.has_all_pairs
    or contrasts.contrast_order = min(contrasts.contrast_order) over (partition by contrasts.family)
        as meets_later_actors,
    list_dot_product(vectors.unit_errors, vectors.unit_errors) as variance
from contrasts
inner join vectors on contrasts.contrast_order = vectors.contrast_order
inner join {{ ref('int_compared_pairs') }} as pairs
    on contrasts.contrast_order = pairs.contrast_order
