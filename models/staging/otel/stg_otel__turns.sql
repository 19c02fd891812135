with turns as (
    select
        trajectory_id,
        item,
        part,
        role,
        agent,
        span_key,
        place,
        start_ns as at_ns,
        case when part = 'reply' then end_ns else start_ns end as stamp_ns
    from {{ ref('stg_otel__said') }}
    where role != 'tool'

    union all by name

    select
        trajectory_id,
        item,
        'tool' as role,
        agent,
        call_index,
        first_place as place,
        at_ns,
        at_ns as stamp_ns
    from {{ ref('stg_otel__tool_uses') }}
    where item is not null
)

select
    *,
    row_number() over (partition by trajectory_id order by at_ns, place) - 1 as message_index
from turns
