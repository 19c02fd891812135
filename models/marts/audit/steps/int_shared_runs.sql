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
        transcripts.n_reply_chars >= {{ min_copied_chars() }} as is_long,
        runs.started_at is not null or (is_long and runs.run_id is not null) as is_sure,
        runs.replicate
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
        if(is_sure, 'occasion', 'unnamed') as evidence
    from replies
    where is_sure or is_long
    union all
    -- Among several repeats, some short reply nearly always recurs. So only the first counts.
    select
        cell_id,
        problem_uid,
        min(source_file) as source_file,
        arg_min(replies_digest || occasion, replicate) as fingerprint,
        'short' as evidence
    from replies
    where not is_sure and not is_long
    group by cell_id, problem_uid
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

-- A mark that only one cell has is shared with none.
marks as (
    select
        cell_id,
        problem_uid,
        fingerprint,
        evidence,
        min(source_file) as source_file,
        bit_xor(hash(cell_id)) over alike as holders
    from found
    group by cell_id, problem_uid, fingerprint, evidence
    window alike as (partition by problem_uid, fingerprint, evidence)
    qualify count(*) over alike > 1
),

patterns as (
    select
        problem_uid,
        bit_xor(distinct md5_number(concat_ws(' ', cell_id, evidence, holders, source_file)))
            as pattern
    from marks
    group by problem_uid
),

-- Copied arms share problem after problem in the same way, so one problem stands for all such.
examples as (
    select
        min(problem_uid) as problem_uid,
        count(*) as n_problems
    from patterns
    group by pattern
),

kept as materialized (
    select
        marks.*,
        examples.n_problems
    from marks
    inner join examples on marks.problem_uid = examples.problem_uid
),

-- Hundreds of cells may give one short reply, so only those that are compared are matched.
matches as (
    select
        x.cell_id as x_cell_id,
        y.cell_id as y_cell_id,
        x.n_problems,
        bool_or(x.evidence not like 'short%') as is_long,
        bool_or(x.evidence in ('file', 'occasion')) as is_sure,
        bool_or(x.evidence = 'unnamed') as is_unnamed,
        min(case when x.evidence like '%file' then x.source_file || ' and ' || y.source_file end)
            as copied_files
    from {{ ref('int_compared_pairs') }} as pairs
    inner join kept as x on pairs.x_cell_id = x.cell_id
    inner join kept as y
        on
            pairs.y_cell_id = y.cell_id
            and x.problem_uid = y.problem_uid
            and x.fingerprint = y.fingerprint
            and x.evidence = y.evidence
    group by x.cell_id, y.cell_id, x.problem_uid, x.n_problems
)

select
    x_cell_id,
    y_cell_id,
    {{ total('n_problems') }} as n_matching,
    {{ total('if(is_long, n_problems, 0)') }} as n_long,
    -- With no id or time to go by, a few long replies may be the same refusal.
    if(
        sum(n_problems) filter (where is_unnamed) >= {{ min_copied_problems() }},
        {{ total('if(is_sure or is_unnamed, n_problems, 0)') }},
        {{ total('if(is_sure, n_problems, 0)') }}
    ) as n_sure,
    min(copied_files) as copied_files
from matches
group by x_cell_id, y_cell_id
