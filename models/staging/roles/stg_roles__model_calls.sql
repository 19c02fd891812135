{{ config(materialized='ephemeral') }}

-- Every turn is one call, rejected or not, and so is every verdict. No tokens are logged.
with calls as (
    select
        items.source_file,
        items.record_number,
        items.position,
        items.logged.role,
        'team' as party,
        items.logged.latency_s
    from {{ ref('stg_roles__scanned_messages') }} as items
    where items.logged.role is distinct from 'system'

    union all

    select
        items.source_file,
        items.record_number,
        items.position,
        null as role,
        'judge' as party,
        items.logged.latency_s
    from {{ ref('stg_roles__parsed_calls') }} as items
)

select
    records.trajectory_id,
    row_number() over (
        partition by records.trajectory_id order by calls.party = 'judge', calls.position
    ) - 1 as call_index,
    case when calls.party = 'team' then calls.position end as message_index,
    calls.role as agent,
    calls.party,
    case when calls.party = 'team' then records.actor_model_full else records.evaluator_model end
        as model,
    {{ as_number('calls.latency_s') }} as latency_s
from calls
inner join {{ ref('stg_roles__records') }} as records
    on calls.source_file = records.source_file and calls.record_number = records.record_number
where records.set_aside_reason is null
