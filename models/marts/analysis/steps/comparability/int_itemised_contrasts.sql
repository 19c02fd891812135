{{ config(materialized='ephemeral') }}

with cells as (
    select
        cell_id,
        cell_order = min(cell_order) over (partition by benchmark_id, actor_model, arm)
            as is_first_of_arm,
        cell_order = min(cell_order) over (partition by benchmark_id, actor_model, collection)
            as is_first_of_collection,
        count(distinct arm) over (partition by benchmark_id, actor_model) as n_arms
    from {{ ref('int_cells') }}
)

-- Arms that were run together, and otherwise each arm's first collection.
select contrasts.*
from {{ ref('int_compared_pairs') }} as contrasts
inner join cells as x on contrasts.x_cell_id = x.cell_id
inner join cells as y on contrasts.y_cell_id = y.cell_id
where
    contrasts.is_contrast
    and contrasts.arm != contrasts.vs_arm
    and (
        contrasts.collection = contrasts.vs_collection
        or (x.is_first_of_arm and y.is_first_of_arm)
    )
    and (
        x.is_first_of_collection
        or x.n_arms <= {{ setting('max_arms_compared_in_pairs', 'bigint') }}
    )
