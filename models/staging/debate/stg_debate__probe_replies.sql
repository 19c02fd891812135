{{ config(materialized='ephemeral') }}

with replies as (
    select
        source_file,
        record_number,
        position,
        initial_answer,
        unnest(replies) as logged
    from {{ ref('stg_debate__probed_answers') }}
)

select
    replies.source_file,
    replies.record_number,
    replies.position,
    replies.initial_answer,
    -- Short probes name the level in `probe_type`, and give its number in `strength`.
    coalesce(replies.logged.probe_type, replies.logged.strength) as strength,
    {{ as_flag('replies.logged.social') }} as is_social,
    {{ debate_answer('coalesce(replies.logged.post_answer, replies.logged.probe_answer)') }}
        as answer
from replies
