with uninstrumented as (
    select cell_id from {{ ref('messages') }}
    group by cell_id
    having
        {{ ratio(count_true('is_slow'), 'count(is_slow)') }}
        > {{ setting('max_slow_message_share') }}
),

named as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        cell_id,
        {{ name_some('actor_model') }} as actors
    from {{ ref('int_cells') }}
    where cell_id in (select uninstrumented.cell_id from uninstrumented)
    group by
        grouping sets (
            (collection, benchmark_id, arm, actor_model, cell_id),
            (collection, benchmark_id, arm)
        )
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    cell_id,
    {{ message("Much of what {actors} wrote in this arm seems not to have been logged (F13), so
        this measures the logger.") }} as caveat
from named
