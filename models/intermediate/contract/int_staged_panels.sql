select
    cast(null as string) as trajectory_id,
    cast(null as string) as basis,
    cast(null as string) as gold,
    cast(null as bigint) as n_rounds,
    cast(null as bigint) as endpoint,
    cast(null as boolean) as is_gradable,
    cast(null as boolean) as grades_run,
    cast(null as boolean) as grades_first_pass,
    cast(null as boolean) as is_side_by_side
where false
{{ union_formats('panels') }}
