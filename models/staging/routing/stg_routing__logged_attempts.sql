{{ config(materialized='ephemeral') }}

select
    cast(null as string) as attempt_id,
    cast(null as string) as source_kind,
    cast(null as string) as source_file,
    cast(null as bigint) as source_line,
    cast(null as string) as run_folder,
    cast(null as string) as table_key,
    cast(null as string) as logged_release,
    cast(null as string) as run_id,
    cast(null as string) as domain,
    cast(null as string) as packet_id,
    cast(null as string) as router,
    cast(null as string) as executor,
    cast(null as bigint) as max_calls,
    cast(null as boolean) as stayed_frozen,
    cast(null as boolean) as states_logged,
    cast(null as boolean) as is_damaged,
    cast(null as string) as result,
    cast(null as boolean) as is_evaluated,
    cast(null as string) as trusted_result,
    cast(null as boolean) as flagged_infrastructure,
    cast(null as boolean) as report_is_stale,
    cast(null as string[]) as decision_items,
    cast(null as string[]) as event_items
where false
{{ union_staged(ref('stg_routing__folder_attempts')) }}
{{ union_staged(ref('stg_routing__released_attempts')) }}
