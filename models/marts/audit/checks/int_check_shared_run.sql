with transcribed as (
    select distinct cell_id from {{ ref('trajectories') }}
    where n_role_messages > 0
),

pairs as (
    select
        pairs.*,
        -- Separate runs of an easy problem can come out the same. So long replies under other run
        -- ids count only if most problems have them, and short ones without a time only if all do.
        case
            when pairs.n_problems < {{ min_copied_problems() }} then shared.n_sure
            when shared.n_matching = pairs.n_problems then pairs.n_problems
            when 2 * shared.n_long > pairs.n_problems then shared.n_long
            else shared.n_sure
        end as n_shared,
        coalesce(
            shared.copied_files || ' are the same file, byte for byte',
            'their replies match word for word'
        ) as evidence,
        pairs.x_cell_id in (select transcribed.cell_id from transcribed)
        and pairs.y_cell_id in (select transcribed.cell_id from transcribed) as has_transcripts
    from {{ ref('int_shared_problems') }} as pairs
    left join {{ ref('int_shared_runs') }} as shared
        on pairs.x_cell_id = shared.x_cell_id and pairs.y_cell_id = shared.y_cell_id
)

-- Bare scores may well have been copied from one arm to the other, and nothing would show it.
{{ check(
    'pairs', about='pair',
    warn='case when n_shared > 0 then true when has_transcripts then false end',
    severity=ratio('n_shared', 'n_problems'),
    summary="On {n_shared:count} of {n_problems:count} paired problems the two seem to share a run,
        or part of one.",
    detail="That is because {evidence}. Where the arms agree there, they agree by construction,
        which is no evidence that they are alike.",
    advice="Say that the run is shared, or run each arm afresh.",
    passed="no file is a copy, and at most half of the problems have the same long replies",
    needs="the messages of two arms run on the same problems",
) }}
