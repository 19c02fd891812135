with cells as (
    select
        *,
        -- A baseline is X, and otherwise the earlier cell is.
        row_number() over (order by is_baseline desc, cell_order asc) as place,
        count(*) over (partition by benchmark_id)
        <= {{ setting('max_cells_compared_in_pairs', 'bigint') }} as has_all_pairs,
        count(*) over (partition by benchmark_id, actor_model)
        <= {{ setting('max_cells_compared_in_pairs', 'bigint') }} as has_all_arms
    from {{ ref('int_cells') }}
),

-- The baseline of a cell's benchmark, that of its actor, and that of its actor in its collection.
baselines as (
    select
        place,
        unnest([
            min(place) over (partition by benchmark_id),
            min(place) over (partition by benchmark_id, actor_model),
            min(place) over (partition by benchmark_id, actor_model, collection)
        ]) as other_place
    from cells
),

neighbours as (
    select
        cells.place,
        lag(cells.place) over (
            partition by summary.benchmark_id, summary.measure
            order by summary.mean, cells.place
        ) as other_place
    from {{ ref('measure_summary') }} as summary
    inner join cells on summary.cell_id = cells.cell_id
    where summary.measure_kind != 'effort' and summary.mean is not null
),

candidates as (
    select
        x.place,
        y.place as other_place,
        'any' as reason
    from cells as x
    inner join cells as y on x.benchmark_id = y.benchmark_id and x.place < y.place
    where x.has_all_pairs
    union all
    -- However many other actors are loaded, an actor's arms keep their pairs and so their verdicts.
    select
        x.place,
        y.place as other_place,
        'any' as reason
    from cells as x
    inner join cells as y
        on x.benchmark_id = y.benchmark_id and x.actor_model = y.actor_model and x.place < y.place
    where x.has_all_arms
    union all
    select
        *,
        'baseline' as reason
    from baselines
    union all
    select
        *,
        'neighbour' as reason
    from neighbours
),

pairs as (
    select
        least(place, other_place) as x_place,
        greatest(place, other_place) as y_place,
        bool_or(reason = 'baseline') as is_with_baseline,
        bool_or(reason = 'neighbour') as are_neighbours
    from candidates
    where place != other_place
    group by all
)

select
    x.cell_id as x_cell_id,
    y.cell_id as y_cell_id,
    {{ cell_scope('x') }},
    y.collection as vs_collection,
    y.arm as vs_arm,
    nullif(y.actor_model, x.actor_model) as vs_actor_model,
    pairs.is_with_baseline,
    pairs.are_neighbours,
    x.has_all_pairs,
    x.is_clustered or y.is_clustered as is_clustered,
    x.is_simulated or y.is_simulated as is_simulated,
    row_number() over (order by x.benchmark_id, x.place, y.place) as pair_order,
    x.actor_model = y.actor_model as is_contrast,
    case
        when is_contrast
            then row_number() over (partition by is_contrast order by x.cell_order, y.cell_order)
    end as contrast_order,
    -- The pairs that ask one question. With a measure or an outcome, they are Holm's family.
    x.benchmark_id || ' / ' || case
        when is_contrast then x.actor_model
        when x.arm = y.arm then 'actors in ' || x.arm
        else 'other pairs'
    end as family
from pairs
inner join cells as x on pairs.x_place = x.place
inner join cells as y on pairs.y_place = y.place
