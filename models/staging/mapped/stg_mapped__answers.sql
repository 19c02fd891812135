with given as (
    select
        records.trajectory_id,
        records.cell_id,
        records.attempt_index,
        items.position + 1e9 * coalesce(records.attempt_index, 0) as place,
        coalesce(items.logged.agent, 'assistant') as agent,
        items.logged.round as logged_round,
        cast(records.n_earlier_messages + items.logged.message as bigint) as message_index,
        coalesce(items.logged.answer, replies.answer) as stated,
        items.logged.need_not_answer,
        golds.readable_gold
    from {{ ref('stg_mapped__parsed_answers') }} as items
    inner join {{ ref('stg_mapped__holders') }} as records
        on items.source_file = records.source_file and items.record_number = records.record_number
    left join {{ ref('stg_mapped__parsed_replies') }} as replies
        on
            items.source_file = replies.source_file
            and items.record_number = replies.record_number
            and items.logged.message = replies.position
    left join {{ ref('stg_mapped__golds') }} as golds
        on items.source_file = golds.source_file and items.record_number = golds.record_number
),

spellings as (
    select
        stated,
        {{ answer_key('stated') }} as answer_key,
        case
            when regexp_matches(answer_key, '{{ number_pattern() }}') then answer_key
            when answer_key is not null then trim(stated)
        end as spelling
    from (
        select stated from given
        union distinct
        select readable_gold from given
    ) as texts
),

-- Logs count rounds from 0 or from 1, so the first is the lowest that the cell has.
rounds as (
    select
        cell_id,
        logged_round,
        dense_rank() over (partition by cell_id order by logged_round) - 1 as round_number
    from given
    group by cell_id, logged_round
),

spelt as (
    select
        given.trajectory_id,
        given.agent,
        given.place,
        given.message_index,
        given.need_not_answer,
        golds.spelling as gold,
        case
            when answers.answer_key = golds.answer_key then golds.spelling
            else min(answers.spelling) over (partition by given.trajectory_id, answers.answer_key)
        end as answer,
        -- Rounds run on from one attempt to the next.
        case
            when given.attempt_index is null then rounds.round_number
            else dense_rank() over (
                partition by given.trajectory_id order by given.attempt_index, given.logged_round
            ) - 1
        end as round_number
    from given
    inner join rounds on given.cell_id = rounds.cell_id and given.logged_round = rounds.logged_round
    left join spellings as answers on given.stated = answers.stated
    left join spellings as golds on given.readable_gold = golds.stated
)

select
    trajectory_id,
    agent,
    round_number,
    max(gold) as gold,
    bool_and(need_not_answer is true and answer is null) as abstains,
    cast(min(min(place)) over (partition by trajectory_id, agent) as bigint) as seat,
    {{ last_answer_given('place') }}
from spelt
group by trajectory_id, agent, round_number
