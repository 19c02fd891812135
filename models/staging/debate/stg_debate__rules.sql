{{ config(materialized='ephemeral') }}

with settings as (
    select
        {{ setting('debate_endpoint_round', 'bigint') }} as endpoint,
        {{ setting('debate_tie_rule', 'string') }} as tie_rule
),

tie_rules as (
    {{ debate_tie_rules() }}
),

-- Null stands for the last round logged; the study reports that and round 3.
endpoints as (
    select endpoint from settings
    union distinct
    select 3 as endpoint
    union distinct
    select null as endpoint
)

select
    endpoints.endpoint,
    tie_rules.tie_rule,
    coalesce(endpoints.endpoint = settings.endpoint, false) as is_chosen_endpoint,
    case
        when settings.endpoint < 1
            then error('debate_endpoint_round must be 1 or more.')
        when not bool_or(tie_rules.tie_rule = settings.tie_rule) over ()
            then error('debate_tie_rule must be alphabetic, first_seen or strict.')
        else tie_rules.tie_rule = settings.tie_rule
    end as is_chosen_tie_rule
from endpoints
cross join tie_rules
cross join settings
