with answers as (
    select
        answers.*,
        panels.gold
    from {{ ref('int_staged_agent_answers') }} as answers
    inner join {{ ref('int_staged_panels') }} as panels
        on answers.trajectory_id = panels.trajectory_id
    union all by name
    select * from {{ ref('int_boxed_answers') }}
)

select
    answers.trajectory_id,
    runs.cell_id,
    answers.agent,
    answers.round_number as round,
    answers.message_index,
    answers.answer,
    coalesce(answers.answer, '') = answers.gold as is_right
from answers
inner join {{ ref('int_runs') }} as runs on answers.trajectory_id = runs.trajectory_id
