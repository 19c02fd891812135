select
    cast(null as string) as trajectory_id,
    cast(null as string) as agent,
    cast(null as bigint) as seat,
    cast(null as bigint) as round_number,
    cast(null as string) as answer,
    cast(null as bigint) as message_index
where false
{{ union_formats('agent_answers') }}
