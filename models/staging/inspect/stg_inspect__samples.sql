{% set shape = {
    'id': 'string', 'epoch': 'double', 'is_header_only': 'boolean', 'started_at': 'string',
    'first_event_at': 'string', 'completed_at': 'string', 'total_time': 'double', 'error': 'string',
    'limit': 'string', 'is_invalidated': 'boolean', 'retries': 'bigint',
    '_lengths': {'messages': 'bigint'},
} %}

with parsed as (
    select
        source_file,
        record_number,
        source_line,
        {{ parse_json('record', shape) }} as logged
    from {{ source('inspect_landing', 'inspect_samples') }}
),

samples as (
    select
        parsed.source_file,
        parsed.record_number,
        parsed.source_line,
        logs.collection,
        logs.benchmark_id,
        logs.actor_model,
        logs.arm,
        logs.eval_key,
        logs.created_at,
        nullif(parsed.logged.id, '') as problem_uid,
        coalesce({{ as_integer('parsed.logged.epoch') }}, 1) as epoch,
        coalesce(parsed.logged.is_header_only, false) as is_header_only,
        -- If every sample died, the eval was not left unscored: its runs are attrition.
        logs.scorer is null
        and bool_or(parsed.logged.error is null) over (partition by parsed.source_file)
            as is_never_scored,
        scores.logged_value as logged_grade,
        case when not parsed.logged.is_invalidated then scores.verdict end as grade,
        parsed.logged.is_invalidated,
        parsed.logged.error,
        parsed.logged.limit as limit_reached,
        parsed.logged.retries,
        parsed.logged._lengths.messages is not null as messages_logged,
        {{ as_number('parsed.logged.total_time') }} as wall_time_s,
        {{ as_utc_timestamp('coalesce(parsed.logged.started_at, parsed.logged.first_event_at)') }}
            as started_at,
        {{ as_utc_timestamp('parsed.logged.completed_at') }} as ended_at
    from parsed
    inner join {{ ref('stg_inspect__logs') }} as logs on parsed.source_file = logs.source_file
    left join {{ ref('stg_inspect__scores') }} as scores
        on
            parsed.source_file = scores.source_file
            and parsed.record_number = scores.record_number
            and logs.score_name = scores.score_name
            and scores.is_final
),

keyed as (
    select
        *,
        {{ trajectory_id(
            'collection', 'benchmark_id', 'actor_model', 'arm', 'problem_uid', 'eval_key, epoch'
        ) }} as trajectory_id,
        case
            when is_header_only then 'no_samples'
            when problem_uid is null then 'no_problem_id'
            when is_never_scored then 'never_scored'
        end as fault
    from samples
)

select
    * exclude (fault, is_header_only, is_never_scored),
    coalesce(
        fault,
        case
            -- A retry logs a sample again, in a new log or further on in the same one.
            when row_number() over (
                partition by trajectory_id
                order by
                    fault is null desc, created_at desc, started_at desc, logged_grade is null asc,
                    source_file asc, record_number desc
            ) > 1 then 'duplicate'
        end
    ) as set_aside_reason
from keyed
