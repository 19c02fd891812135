{{ config(materialized='ephemeral') }}

select
    samples.source_file,
    samples.record_number,
    samples.source_line,
    samples.set_aside_reason,
    case samples.set_aside_reason
        when 'duplicate' then 'the run is at ' || kept.source_file || ':' || kept.source_line
        when 'no_samples' then 'the log has only a header'
        when 'never_scored'
            then coalesce('the log is scored only by ' || logs.score_names, 'the log has no scores')
    end as detail,
    concat_ws(
        ', ', logs.task, logs.model, 'sample ' || samples.problem_uid || ', epoch ' || samples.epoch
    ) as excerpt,
    -- The samples of an eval that nobody scored are not lost runs of its cell.
    case
        when coalesce(samples.set_aside_reason = 'duplicate', true) then samples.trajectory_id
    end as trajectory_id,
    samples.collection,
    samples.benchmark_id,
    samples.actor_model,
    samples.arm
from {{ ref('stg_inspect__samples') }} as samples
inner join {{ ref('stg_inspect__logs') }} as logs on samples.source_file = logs.source_file
left join {{ ref('stg_inspect__samples') }} as kept
    on samples.trajectory_id = kept.trajectory_id and kept.set_aside_reason is null
