with last_boxes as (
    select
        trajectory_id,
        message_index,
        -- An empty box is still a box, and equals another empty box.
        max_by(coalesce(answer_normalized, ''), box_order) as last_box
    from {{ ref('int_stated_answers') }}
    where box_order is not null
    group by trajectory_id, message_index
),

openings as (
    select
        scans.trajectory_id,
        case when count(scans.n_box_openers) = 3 then min(scans.n_box_openers) > 0 end
            as functional_collapse,
        case when count(last_boxes.last_box) = 3 then count(distinct last_boxes.last_box) = 1 end
            as unanimous_first_pass,
        case
            when count(opening.response_sha256_12) = 3
                then count(distinct opening.response_sha256_12) < 3
        end as byte_duplicate_opening
    from {{ ref('int_message_scans') }} as scans
    inner join {{ ref('int_openings') }} as opening
        on
            scans.trajectory_id = opening.trajectory_id
            and scans.message_index = opening.message_index
    left join last_boxes
        on
            scans.trajectory_id = last_boxes.trajectory_id
            and scans.message_index = last_boxes.message_index
    group by scans.trajectory_id
),

answers as (
    select
        trajectory_id,
        count(distinct answer_normalized) as n_stated,
        count(distinct case when box_order is not null then answer_normalized end) as n_boxed
    from {{ ref('int_stated_answers') }}
    group by trajectory_id
),

without_text as (
    select distinct trajectory_id
    from {{ ref('int_message_scans') }}
    where n_box_openers is null
)

select
    runs.trajectory_id,
    openings.functional_collapse,
    openings.unanimous_first_pass,
    openings.byte_duplicate_opening,
    case
        when without_text.trajectory_id is not null then null
        -- Only an enforced arm is asked to answer in JSON.
        when cells.is_enforced then coalesce(answers.n_stated, 0)
        else coalesce(answers.n_boxed, 0)
    end as n_distinct_answers
from {{ ref('int_runs') }} as runs
left join {{ ref('int_cells') }} as cells on runs.cell_id = cells.cell_id
left join openings on runs.trajectory_id = openings.trajectory_id
left join answers on runs.trajectory_id = answers.trajectory_id
left join without_text on runs.trajectory_id = without_text.trajectory_id
where runs.messages_logged and runs.answers_are_boxed

union all by name

select * from {{ ref('int_role_answers') }}
