{{ per_part() }}

{% set shape = {
    'agent': 'string', 'round': 'double', 'to_agent': 'string', 'to_round': 'double',
} %}

with messages as (
    select
        source_file,
        record_number,
        position,
        {{ parse_json('record', shape) }} as logged,
        {{ without_whitespace('text') }} as bare_text
    from {{ source('mapped', 'mapped_runs_messages') }}
    where (contains(record, '"to_agent"') or contains(record, '"debating"')) and text != ''
),

-- A peer that has already spoken in this round may be quoted by that reply.
pairs as (
    select
        prompts.source_file,
        prompts.record_number,
        bool_or(contains(prompts.bare_text, replies.bare_text)) as is_delivered
    from messages as prompts
    inner join messages as replies
        on
            prompts.source_file = replies.source_file
            and prompts.record_number = replies.record_number
            and prompts.logged.to_agent != replies.logged.agent
            and prompts.logged.to_round - replies.logged.round between 0 and 1
    where replies.bare_text != '' and replies.logged.to_agent is null
    group by
        prompts.source_file, prompts.record_number, prompts.logged.to_agent,
        prompts.logged.to_round, replies.logged.agent
    having bool_or(replies.logged.round < prompts.logged.to_round)
)

select
    source_file,
    record_number,
    count(*) as n_peer_replies,
    count(*) filter (where is_delivered) as n_delivered
from pairs
group by source_file, record_number
