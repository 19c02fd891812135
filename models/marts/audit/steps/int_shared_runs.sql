{{ config(materialized='ephemeral') }}

with copied_files as (
    select
        source_file,
        sha256,
        count(*) over (partition by sha256) as n_copies
    from {{ ref('stg_landing__files') }}
    where sha256 is not null
),

copied_records as (
    select
        runs.cell_id,
        runs.problem_uid,
        fates.source_file,
        concat_ws(' ', files.sha256, fates.record_number) as fingerprint,
        count(distinct fates.trajectory_id) over (partition by fates.source_file) as n_runs_in_file,
        coalesce(runs.started_at is not null or transcripts.n_reply_chars > 0, false) as tells_more
    from {{ ref('int_staged_record_fates') }} as fates
    inner join copied_files as files on fates.source_file = files.source_file
    inner join {{ ref('int_runs') }} as runs on fates.trajectory_id = runs.trajectory_id
    left join {{ ref('int_transcripts') }} as transcripts
        on runs.trajectory_id = transcripts.trajectory_id
    where files.n_copies > 1 and fates.set_aside_reason is null
    -- A file of a single run, such as a bare result, may be the same in two runs by chance.
    qualify n_runs_in_file > 1
),

replies as (
    select
        runs.cell_id,
        runs.problem_uid,
        runs.source_file,
        transcripts.replies_digest,
        concat_ws(' ', runs.actor_model_full, runs.run_id, runs.started_at) as occasion,
        runs.started_at is not null as is_timed,
        transcripts.n_reply_chars >= {{ min_copied_chars() }} as is_long
    from {{ ref('int_transcripts') }} as transcripts
    inner join {{ ref('int_runs') }} as runs on transcripts.trajectory_id = runs.trajectory_id
    where transcripts.n_reply_chars > 0
),

found as (
    select
        cell_id,
        problem_uid,
        source_file,
        fingerprint,
        -- So may a file of a few bare verdicts.
        case when tells_more or n_runs_in_file >= 20 then 'file' else 'short file' end as evidence
    from copied_records
    union all
    select
        cell_id,
        problem_uid,
        source_file,
        replies_digest || occasion as fingerprint,
        case when is_long or is_timed then 'occasion' else 'short' end as evidence
    from replies
    union all
    select
        cell_id,
        problem_uid,
        source_file,
        replies_digest as fingerprint,
        'long' as evidence
    from replies
    where is_long
),

marks as (
    select
        cell_id,
        problem_uid,
        fingerprint,
        evidence,
        min(source_file) as source_file
    from found
    group by cell_id, problem_uid, fingerprint, evidence
)

select
    x.cell_id as x_cell_id,
    y.cell_id as y_cell_id,
    count(distinct x.problem_uid) as n_matching,
    count(distinct case when x.evidence not like 'short%' then x.problem_uid end) as n_long,
    count(distinct case when x.evidence in ('file', 'occasion') then x.problem_uid end) as n_sure,
    min(case when x.evidence like '%file' then x.source_file || ' and ' || y.source_file end)
        as copied_files
from marks as x
inner join marks as y using (problem_uid, fingerprint, evidence)
where x.cell_id != y.cell_id
group by x.cell_id, y.cell_id
