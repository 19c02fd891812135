with logged as (
    select distinct
        collection,
        benchmark_id,
        actor_model_full,
        arm,
        repeat_label,
        attempt
    from {{ ref('stg_mapped__logged') }}
),

named as (
    select
        *,
        {{ actor_name('actor_model_full') }} as actor_model
    from logged
)

select
    *,
    {{ stable_key(['collection', 'benchmark_id', 'actor_model', 'arm']) }} as cell_id,
    -- Repeats that are named rather than numbered are numbered in the order of their names.
    case
        when bool_and(regexp_matches(repeat_label, '^-?[0-9]{1,18}$')) over in_collection
            then try_cast(repeat_label as bigint)
        else dense_rank() over (in_collection order by repeat_label) - 1
    end as replicate,
    -- Logs count attempts from 0 or from 1, so the first is the lowest that the cell has.
    case
        when attempt is not null
            then dense_rank() over (partition by cell_id order by attempt nulls last) - 1
    end as attempt_index
from named
window in_collection as (partition by collection)
