{{ config(materialized='ephemeral') }}

select
    cast(null as string) as trajectory_id,
    cast(null as bigint) as round_number,
    cast(null as string) as majority,
    cast(null as boolean) as has_majority,
    cast(null as boolean) as is_right,
    cast(null as boolean) as majority_changed,
    cast(null as boolean) as is_unanimous,
    cast(null as double) as agree_frac,
    cast(null as bigint) as n_flipped,
    cast(null as bigint) as n_not_right
where false
{{ union_formats('stored_votes') }}
