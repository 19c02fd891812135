{{ config(materialized='ephemeral') }}

-- A window sorts whole rows, so each of those below is given only the few that it needs.
with logged as (
    select * from {{ ref('stg_mapped__logged') }}
),

counted_repeats as (
    select
        source_file,
        record_number,
        row_number() over (
            partition by collection, benchmark_id, actor_model_full, arm, problem_uid
            order by source_file, record_number
        ) - 1 as n_earlier
    from logged
    -- Not `exists`, which DuckDB 2.0.1 takes for false here.
    where (select bool_or(others.duplicates = 'repeats') from logged as others)
),

actors as (
    select
        actor_model_full,
        {{ actor_name('actor_model_full') }} as actor_model
    from logged
    group by actor_model_full
),

labelled as not materialized (
    select
        logged.*,
        case
            when logged.duplicates = 'repeats' then cast(counted_repeats.n_earlier as string)
            else coalesce(logged.logged_repeat, '0')
        end as repeat_label,
        actors.actor_model,
        case
            when logged.problem_uid is null then 'no_problem_id'
            when logged.maps_attempt and logged.attempt is null then 'no_attempt_number'
        end as unplaceable_reason,
        {{ stable_key([
            'logged.collection', 'logged.benchmark_id', 'actors.actor_model', 'logged.arm'
        ]) }} as cell_id
    from logged
    left join actors on logged.actor_model_full = actors.actor_model_full
    left join counted_repeats
        on
            logged.source_file = counted_repeats.source_file
            and logged.record_number = counted_repeats.record_number
),

-- Repeats that are named rather than numbered are numbered in the order of their names.
replicates as (
    select
        collection,
        repeat_label,
        case
            when bool_and(regexp_matches(repeat_label, '^-?[0-9]{1,18}$')) over in_collection
                then try_cast(repeat_label as bigint)
            else dense_rank() over (in_collection order by repeat_label) - 1
        end as replicate
    from labelled
    group by collection, repeat_label
    window in_collection as (partition by collection)
),

-- Logs count attempts from 0 or from 1, so the first is the lowest that the cell has.
attempts as (
    select
        cell_id,
        attempt,
        dense_rank() over (partition by cell_id order by attempt) - 1 as attempt_index
    from labelled
    where attempt is not null
    group by cell_id, attempt
)

select
    labelled.*,
    {{ trajectory_id(
        'labelled.collection', 'labelled.benchmark_id', 'labelled.actor_model_full',
        'labelled.arm', 'labelled.problem_uid', 'labelled.repeat_label'
    ) }} as trajectory_id,
    replicates.replicate,
    attempts.attempt_index
from labelled
left join replicates
    on
        labelled.collection = replicates.collection
        and labelled.repeat_label = replicates.repeat_label
left join attempts on labelled.cell_id = attempts.cell_id and labelled.attempt = attempts.attempt
