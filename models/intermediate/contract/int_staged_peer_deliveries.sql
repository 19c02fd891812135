select
    cast(null as string) as trajectory_id,
    cast(null as bigint) as n_peer_replies,
    cast(null as bigint) as n_delivered
where false
{{ union_formats('peer_deliveries') }}
