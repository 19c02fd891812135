with contrasts as (
    select
        {{ contrast_scope('itemised') }},
        itemised.contrast_order,
        tests.*,
        {{ setting('smallest_effect') }} as smallest_effect
    from {{ ref('int_itemised_contrasts') }} as itemised
    inner join {{ ref('int_paired_tests') }} as tests
        on itemised.x_cell_id = tests.x_cell_id and itemised.y_cell_id = tests.y_cell_id
    where tests.outcome in ('final', 'recovery')
),

-- Effects in steps of a tenth of a point.
detectable as (
    select
        contrasts.contrast_order,
        contrasts.outcome,
        min(grid.step) / 1000 as effect
    from contrasts
    cross join {{ steps(1000) }} as grid
    where {{ problems_needed('contrasts', '(grid.step / 1000)', 'variance') }} <= contrasts.n
    group by contrasts.contrast_order, contrasts.outcome
)

select
    {{ contrast_scope('contrasts') }},
    contrasts.outcome,
    contrasts.n,
    contrasts.mean as delta,
    contrasts.p,
    contrasts.smallest_effect,
    detectable.effect as detectable_effect,
    cast({{ problems_needed('contrasts', 'smallest_effect', 'variance') }} as bigint) as n_needed,
    contrasts.x_cell_id as cell_id,
    contrasts.y_cell_id as vs_cell_id
from contrasts
left join detectable
    on
        contrasts.contrast_order = detectable.contrast_order
        and contrasts.outcome = detectable.outcome
order by contrasts.contrast_order, contrasts.outcome
