with counts as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        count(*) as n_items,
        count(no_division) as n_adjudicated,
        {{ count_true('is_tied') }} as n_tied,
        {{ count_true('no_division') }} as n_no_division
    from {{ ref('adjudicated_items') }}
    where arm is not null
    group by
        grouping sets (
            (collection, benchmark_id, arm, actor_model),
            (collection, benchmark_id, arm)
        )
    -- A null actor means "all actors", so items whose actor is unknown count only there.
    having actor_model is not null or grouping(actor_model) = 1
),

caveated as (
    select
        counts.*,
        caveats.caveat
    from counts
    left join {{ ref('int_text_caveats') }} as caveats
        on
            counts.collection = caveats.collection
            and counts.benchmark_id = caveats.benchmark_id
            and counts.arm = caveats.arm
            and counts.actor_model is not distinct from caveats.actor_model
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    n_items,
    n_adjudicated,
    n_tied,
    n_no_division,
    {{ rate_with_interval('no_division_rate', 'n_no_division', 'n_adjudicated') }},
    {{ known_cell_id() }} as cell_id,
    caveat
from caveated
order by collection, benchmark_id, arm, actor_model nulls first
