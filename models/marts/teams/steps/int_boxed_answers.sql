{{ config(materialized='ephemeral') }}

with stated as (
    select
        trajectory_id,
        message_index,
        -- A reply without a box may give its answer as a field of JSON.
        coalesce(arg_max(answer_meant, box_order), max(answer_meant)) as answer
    from {{ ref('int_stated_answers') }}
    group by trajectory_id, message_index
),

replies as (
    select
        messages.trajectory_id,
        messages.message_index,
        messages.agent,
        stated.answer,
        runs.gold_normalized as gold,
        dense_rank() over (
            partition by messages.trajectory_id order by messages.outer_round, messages.inner_round
        ) - 1 as round_number
    from {{ ref('messages') }} as messages
    inner join {{ ref('int_runs') }} as runs on messages.trajectory_id = runs.trajectory_id
    left join stated
        on
            messages.trajectory_id = stated.trajectory_id
            and messages.message_index = stated.message_index
    where
        runs.answers_are_boxed
        and messages.agent is not null
        and messages.n_chars is not null
        and not coalesce(messages.rejected, false)
)

select
    trajectory_id,
    agent,
    round_number,
    gold,
    {{ last_answer_given() }}
from replies
group by trajectory_id, agent, round_number, gold
