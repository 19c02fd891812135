-- The text measures of runs whose answers are staged. The opening is each agent's first reply.
with replies as (
    select
        answers.trajectory_id,
        answers.answer,
        messages.text_md5,
        answers.round_number = min(answers.round_number) over (
            partition by answers.trajectory_id, answers.agent
        ) as is_opening
    from {{ ref('int_staged_agent_answers') }} as answers
    inner join {{ ref('messages') }} as messages
        on
            answers.trajectory_id = messages.trajectory_id
            and answers.message_index = messages.message_index
    -- Debaters are all meant to answer, so there is no division of labour to keep.
    where messages.role_kind is distinct from 'debating'
),

runs as (
    select
        trajectory_id,
        count(*) filter (where is_opening) as n_agents,
        count(answer) filter (where is_opening) as n_answered,
        count(distinct answer) filter (where is_opening) as n_opening_answers,
        count(text_md5) filter (where is_opening) as n_texts,
        count(distinct text_md5) filter (where is_opening) as n_distinct_texts,
        count(distinct answer) as n_distinct_answers
    from replies
    group by trajectory_id
)

select
    trajectory_id,
    case when n_texts = n_agents then n_answered = n_agents end as functional_collapse,
    case when n_answered = n_agents then n_opening_answers = 1 end as unanimous_first_pass,
    case when n_texts = n_agents then n_distinct_texts < n_agents end as byte_duplicate_opening,
    n_distinct_answers
from runs
where n_agents > 1
