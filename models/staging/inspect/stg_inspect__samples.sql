{% set shape = {
    'id': 'string', 'epoch': 'double', 'is_header_only': 'boolean', 'started_at': 'string',
    'first_event_at': 'string', 'completed_at': 'string', 'total_time': 'double', 'error': 'string',
    'limit': 'string', 'is_invalidated': 'boolean', 'retries': 'bigint',
    'scored_at': 'string', 'question': 'string', 'choice_order': 'string', 'particulars': 'string',
    'stop_reason': 'string', 'ends_in_silence': 'boolean', 'fallback_model': 'string',
    'target': 'string', '_lengths': {'messages': 'bigint'},
} %}

with parsed as (
    select
        source_file,
        record_number,
        source_line,
        {{ parse_json('record', shape) }} as logged
    from {{ source('inspect_landing', 'inspect_samples') }}
),

-- A score that was withdrawn or never given has no key, whichever key grades.
grades as (
    select scores.*
    from {{ ref('stg_inspect__logged_scores') }} as scores
    inner join {{ ref('stg_inspect__logs') }} as logs on scores.source_file = logs.source_file
    where
        scores.is_final and scores.scorer = logs.scorer
        and (scores.score_key = logs.score_key or scores.score_key is null)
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
        -- A shard may have been run again since its merge, so there the sample's own time decides.
        case when logs.shard is null and not logs.is_merged then logs.created_at end as created_at,
        logs.shard is not null as is_in_shard,
        {{ problem_id('parsed.logged.id') }} as problem_uid,
        coalesce({{ as_integer('parsed.logged.epoch') }}, 1) as epoch,
        coalesce(parsed.logged.is_header_only, false) as is_header_only,
        -- If every sample died, the eval was not left unscored: its runs are attrition.
        logs.scorer is null
        and bool_or(parsed.logged.error is null) over (partition by parsed.source_file)
            as is_never_scored,
        scores.logged_value as logged_grade,
        case when not (parsed.logged.is_invalidated or logs.is_score_only) then scores.verdict end
            as grade,
        case when not parsed.logged.is_invalidated then scores.value end as score,
        scores.reason as score_reason,
        starts_with(scores.explanation, 'Grade not found in model output') as is_verdict_unparsed,
        coalesce(scores.n_edits, 0) + cast(parsed.logged.is_invalidated as bigint) as n_edits,
        {{ as_utc_timestamp('parsed.logged.scored_at') }} as scored_at,
        {{ fingerprint('parsed.logged.question') }} as question,
        parsed.logged.choice_order,
        parsed.logged.particulars,
        parsed.logged.target,
        parsed.logged.stop_reason,
        parsed.logged.ends_in_silence,
        parsed.logged.fallback_model,
        parsed.logged.is_invalidated,
        parsed.logged.error,
        parsed.logged.limit as limit_reached,
        -- A log may leave out an empty list of retries, which shows once another sample has some.
        coalesce(
            parsed.logged.retries,
            case
                when max(parsed.logged.retries) over (partition by logs.benchmark_id) > 0 then 0
            end
        ) as retries,
        parsed.logged._lengths.messages is not null as messages_logged,
        {{ as_number('parsed.logged.total_time') }} as wall_time_s,
        {{ as_utc_timestamp('coalesce(parsed.logged.started_at, parsed.logged.first_event_at)') }}
            as started_at,
        {{ as_utc_timestamp('parsed.logged.completed_at') }} as ended_at,
        {{ unreadable_time('parsed.logged', ['started_at', 'completed_at']) }} as unreadable_time
    from parsed
    inner join {{ ref('stg_inspect__logs') }} as logs on parsed.source_file = logs.source_file
    left join grades as scores
        on parsed.source_file = scores.source_file and parsed.record_number = scores.record_number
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
        end as fault,
        max(scored_at) over (partition by source_file) as log_scored_at,
        sum(n_edits) over (partition by source_file) as n_log_edits
    from samples
),

-- Where the input is a mere instruction, and the problem lies in a sandbox, it names no problem.
instructions as (
    select
        benchmark_id,
        question
    from samples
    where question is not null
    group by benchmark_id, source_file, question
    qualify
        count(distinct problem_uid) > 1
        and (count(distinct particulars) > 1 or count(*) over (partition by source_file) = 1)
)

select
    * exclude (
        fault, is_header_only, is_never_scored, question, particulars, log_scored_at, n_log_edits
    ),
    case
        when
            not exists (
                select 1 from instructions
                where
                    instructions.benchmark_id = keyed.benchmark_id
                    and instructions.question = keyed.question
            )
            then question
    end as problem_fingerprint,
    n_edits > 0 and not is_invalidated
    or coalesce(scored_at > ended_at + interval 1 second, false) as is_regraded,
    case
        when fault != 'never_scored' then fault
        -- `inspect score` leaves the unscored log beside its scored copy.
        when bool_and(fault is not null) over run then fault
        -- A retry logs a sample again, in a new log or further on in the same one. Of two copies,
        -- the log that was scored or edited last counts.
        when row_number() over (
            run order by
                fault is null desc, created_at desc, started_at desc,
                is_in_shard asc, log_scored_at desc, n_log_edits desc,
                logged_grade is null asc, contains(source_file, 'scored.') desc,
                source_file asc, record_number desc
        ) > 1 then 'duplicate'
    end as set_aside_reason
from keyed
window run as (partition by trajectory_id)
