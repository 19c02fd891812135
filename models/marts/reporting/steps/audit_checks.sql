{{ config(schema='reference') }}

with listed as (
    select
        cast(null as string) as check_name,
        cast(null as string) as kind,
        cast(null as string) as question,
        cast(null as string) as needs,
        cast(null as bigint) as list_number,
        cast(null as bigint) as place
    where false
    {{ union_check_lists() }}
)

-- The shared checks come last in their kind.
select
    check_name,
    row_number() over (
        order by
            list_position(
                {{ text_list(var('checks') | list if var('checks') is mapping else ['']) }}, kind
            ) nulls first,
            list_number nulls last,
            place
    ) as check_order,
    question,
    needs,
    kind
from listed
order by check_order
