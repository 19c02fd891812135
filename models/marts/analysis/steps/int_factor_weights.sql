with levels as (
    select levels.*
    from {{ ref('int_factor_levels') }} as levels
    inner join {{ ref('int_factor_designs') }} as designs on levels.design = designs.design
    where designs.is_complete
),

-- Every combination of levels weighs the same, however many cells share it.
shares as (
    select
        cell_id,
        1 / count(*) over (partition by design, combination)
        / count(distinct combination) over (partition by design) as share
    from (
        select
            design,
            cell_id,
            list(level order by factor) as combination
        from levels
        group by design, cell_id
    ) as cells
),

distinct_levels as (
    select distinct
        design,
        factor,
        level,
        level_order,
        n_levels
    from levels
),

steps as (
    select
        x.design,
        x.factor,
        x.level,
        y.level as vs_level,
        x.n_levels,
        row_number() over (order by x.design, x.factor, x.level_order, y.level_order) as step
    from distinct_levels as x
    inner join distinct_levels as y
        on x.design = y.design and x.factor = y.factor and x.level_order < y.level_order
    where x.level_order = 1 or x.n_levels <= {{ setting('max_levels_compared_in_pairs', 'bigint') }}
),

ends as (
    select
        *,
        unnest([level, vs_level]) as end_level,
        unnest([-n_levels, n_levels]) as signed
    from steps
),

sides as (
    select
        ends.*,
        levels.cell_id
    from ends
    inner join levels
        on
            ends.design = levels.design
            and ends.factor = levels.factor
            and ends.end_level = levels.level
),

terms as (
    select
        *,
        0 as with_step
    from sides
    union all by name
    select
        one.* replace (one.signed * other.signed as signed),
        other.step as with_step,
        other.factor as with_factor,
        other.level as with_level,
        other.vs_level as with_vs_level
    from sides as one
    inner join sides as other on one.cell_id = other.cell_id and one.factor < other.factor
)

select
    dense_rank() over (order by terms.design, terms.with_step > 0, terms.step, terms.with_step)
        as effect_order,
    terms.design,
    terms.factor,
    terms.level,
    terms.vs_level,
    terms.with_factor,
    terms.with_level,
    terms.with_vs_level,
    terms.cell_id,
    terms.signed * shares.share as weight,
    count(*) over (partition by terms.step, terms.with_step) as n_cells
from terms
inner join shares on terms.cell_id = shares.cell_id
