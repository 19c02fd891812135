{{ config(materialized='ephemeral') }}

with settings as (
    select
        {{ setting('debate_endpoint_round', 'bigint') }} as endpoint,
        {{ setting('debate_tie_rule', 'string') }} as tie_rule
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
    endpoints.endpoint is not distinct from settings.endpoint as is_chosen_endpoint,
    case
        when settings.endpoint < 1
            then {{ fail_with("'debate_endpoint_round must be 1 or more.'") }}
        when settings.tie_rule not in ({{ debate_tie_rules() }})
            then {{ fail_with("'debate_tie_rule must be alphabetic, first_seen or strict.'") }}
        else tie_rules.tie_rule = settings.tie_rule
    end as is_chosen_tie_rule
from endpoints
cross join ({{ debate_tie_rules() }}) as tie_rules
cross join settings
