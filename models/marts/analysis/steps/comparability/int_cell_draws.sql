with transcripts as (
    select
        trajectory_id,
        replies_digest,
        n_reply_chars >= {{ min_copied_chars() }} as is_long
    from {{ ref('int_transcripts') }}
    where n_reply_chars > 0
),

repeated as (
    select
        runs.cell_id,
        count(*) - 1 as n_repeats,
        least(count(*) filter (where runs.is_replay), count(*) - 1) as n_replays,
        count(transcripts.replies_digest) filter (where transcripts.is_long)
        - count(distinct transcripts.replies_digest) filter (where transcripts.is_long) as n_copies,
        case
            when count(transcripts.replies_digest) > 1
                then count(distinct transcripts.replies_digest) = 1
        end as are_alike,
        count(runs.is_replay) + count(transcripts.replies_digest) > 1 as is_checkable
    from {{ ref('int_runs') }} as runs
    left join transcripts on runs.trajectory_id = transcripts.trajectory_id
    inner join {{ ref('int_cells') }} as cells on runs.cell_id = cells.cell_id
    where cells.has_repeats
    group by runs.cell_id, runs.problem_uid
),

repeats as (
    select
        cell_id,
        {{ total('n_repeats') }} as n_repeats,
        {{ total('n_replays') }} as n_replays,
        {{ total('n_copies') }} as n_copies,
        count(are_alike) >= {{ min_copied_problems() }} and bool_and(are_alike) as are_all_copies,
        bool_or(is_checkable) or sum(n_replays) > 0 as is_checkable
    from repeated
    group by cell_id
),

answered as (
    select
        cell_id,
        count(*) as n_runs,
        count(other_model) as n_by_other_model,
        {{ name_some('other_model') }} as other_models
    from {{ ref('int_runs') }}
    group by cell_id
)

select
    {{ cell_scope('cells') }},
    answered.*,
    repeats.n_repeats,
    repeats.n_replays,
    repeats.n_copies,
    repeats.are_all_copies,
    case
        when repeats.is_checkable
            then
                repeats.n_replays > 0
                or repeats.are_all_copies
                or repeats.n_copies > repeats.n_repeats * {{ setting('max_copied_repeat_share') }}
    end as has_dependent_repeats
from {{ ref('int_cells') }} as cells
inner join answered on cells.cell_id = answered.cell_id
left join repeats on cells.cell_id = repeats.cell_id
