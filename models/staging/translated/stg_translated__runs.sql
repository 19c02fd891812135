with identified as (
    select
        runs.run,
        runs.launch,
        setups.source_format,
        {{ cell_scope('setups') }},
        runs.problem as problem_uid,
        runs.domain,
        runs.question,
        runs.sweep,
        runs.parts[1].source_file as source_file,
        runs.parts[1].record_number as record_number,
        runs.is_copy,
        runs.set_aside_reason as given_reason,
        case
            when runs.launch is null or runs.problem is null then null
            when runs.own_id is not null
                then {{ stable_key(['array_to_string(runs.own_id, chr(31))']) }}
            else {{ trajectory_id(
                'setups.collection', 'setups.benchmark_id', 'setups.actor_model', 'setups.arm',
                'runs.problem',
                'coalesce(array_to_string(runs.key, chr(31)), cast(setups.launch_number as string))'
            ) }}
        end as trajectory_id,
        coalesce(runs.repeat, case when runs.key is null then setups.launch_number end) as repeat,
        -- Repeats that the tool numbered go by launch, and the others by time.
        (
            runs.settled['logged_repeat'], case when runs.repeat is not null then setups.path end,
            runs.repeat, runs.started_at, runs.key
        ) as place
    from {{ ref('stg_translated__logged') }} as runs
    left join {{ ref('stg_translated__setups') }} as setups on runs.launch = setups.launch
),

fated as (
    select
        *,
        case
            when given_reason is not null then given_reason
            when trajectory_id is null then 'no_problem_id'
            when row_number() over (
                partition by trajectory_id, given_reason
                order by is_copy, source_file, record_number
            ) > 1 then 'duplicate'
        end as set_aside_reason
    from identified
),

replicates as (
    select
        fated.run,
        {{ replicate_number('fated', 'fated.repeat', 'fated.place, fated.trajectory_id') }}
            as replicate
    from fated
    where fated.set_aside_reason is null and fated.sweep is null

    union all

    select
        fated.run,
        dense_rank() over (partition by {{ cell_scope('fated') }} order by fated.sweep) - 1
            as replicate
    from fated
    where fated.set_aside_reason is null and fated.sweep is not null
)

select
    fated.* exclude (
        source_file, record_number, is_copy, given_reason, repeat, place, sweep  -- noqa: RF02
    ),
    replicates.replicate
from fated
left join replicates on fated.run = replicates.run
