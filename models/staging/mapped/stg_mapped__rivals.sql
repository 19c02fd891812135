with records as materialized (
    select
        source_file,
        record_number,
        trajectory_id,
        attempt,
        retry,
        grade,
        primary_score,
        duplicates,
        pass_ends_run,
        unplaceable_reason
    from {{ ref('stg_mapped__logged') }}
),

rivals as (
    select * from records
    where trajectory_id in (
        select others.trajectory_id from records as others
        group by others.trajectory_id
        having count(*) > 1
    )
),

ranked as (
    select
        *,
        row_number() over precedence as precedence_rank,
        first_value(retry) over precedence as kept_retry,
        first_value(grade) over precedence as kept_grade,
        first_value(primary_score) over precedence as kept_score
    from rivals
    -- Of several records of one attempt, a crash never replaces a grade.
    window precedence as (
        partition by trajectory_id, attempt, unplaceable_reason
        order by
            grade is null asc,
            primary_score is null asc,
            retry desc nulls last,
            case when duplicates = 'keep_first' then source_file end asc,
            case when duplicates = 'keep_first' then record_number end asc,
            source_file desc,
            record_number desc
    )
),

fated as (
    select
        *,
        case
            when unplaceable_reason is not null then unplaceable_reason
            when coalesce(retry, -1) != coalesce(kept_retry, -1) then 'retried'
            when precedence_rank > 1 then 'duplicate'
            when
                pass_ends_run
                and attempt > min(case when grade = 1 and precedence_rank = 1 then attempt end)
                    over (partition by trajectory_id)
                then 'after_pass'
        end as set_aside_reason
    from ranked
)

select
    source_file,
    record_number,
    set_aside_reason,
    grade != kept_grade or primary_score != kept_score as contradicts_kept,
    set_aside_reason is null
    and row_number() over (kept_attempts order by attempt desc) = 1 as is_last_attempt
from fated
window kept_attempts as (partition by trajectory_id, set_aside_reason is null)
