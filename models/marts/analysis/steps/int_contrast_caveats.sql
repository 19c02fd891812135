{{ config(materialized='ephemeral') }}

-- A declaration counts only for a cell about which the logs say nothing at all.
with cells as (
    select
        *,
        coalesce(not is_delivered, evidence is null and not is_declared_delivered, false)
            as is_withheld
    from {{ ref('int_delivery_evidence') }}
),

confounded as (
    select
        contrasts.x_cell_id,
        contrasts.y_cell_id,
        case when x.is_withheld then x.arm else y.arm end as withheld_arm,
        case when x.is_withheld then x.collection else y.collection end as withheld_collection,
        case
            when not x.is_delivered or not y.is_delivered then 'as the logs show'
            else 'as declared (the logs cannot tell)'
        end as grounds
    from {{ ref('int_shared_problems') }} as contrasts
    inner join cells as x on contrasts.x_cell_id = x.cell_id
    inner join cells as y on contrasts.y_cell_id = y.cell_id
    where
        x.is_withheld != y.is_withheld
        -- Two runs of one arm differ only if the logs show both sides.
        and (x.arm != y.arm or x.is_delivered != y.is_delivered)
),

caveats as (
    select
        confounded.x_cell_id,
        confounded.y_cell_id,
        outcomes.outcome,
        {{ message("Confounded by feedback delivery: it did not reach arm {withheld_arm} of
            {withheld_collection}, {grounds}, and nothing says so of the other side.") }}
            as caveat
    from confounded
    cross join {{ ref('contrast_outcomes') }} as outcomes
    -- The first pass comes before any feedback.
    where outcomes.outcome != 'first_pass'
    union all
    select
        touched.x_cell_id,
        touched.y_cell_id,
        outcomes.outcome,
        touched.caveat
    from {{ ref('int_comparability_caveats') }} as touched
    cross join {{ ref('contrast_outcomes') }} as outcomes
)

select
    x_cell_id,
    y_cell_id,
    outcome,
    string_agg(caveat, ' ' order by caveat) as caveat
from caveats
group by x_cell_id, y_cell_id, outcome
