with found as (
    select
        cast(null as string) as collection,
        cast(null as string) as benchmark_id,
        cast(null as string) as actor_model,
        cast(null as string) as arm,
        cast(null as string) as vs_collection,
        cast(null as string) as vs_arm,
        cast(null as string) as vs_actor_model,
        cast(null as string) as x_name,
        cast(null as string) as y_name,
        cast(null as string) as check_name,
        cast(null as string) as listed_name,
        cast(null as string) as status,
        cast(null as string) as summary,
        cast(null as string) as detail,
        cast(null as string) as advice,
        cast(null as string) as message,
        cast(null as string) as passed,
        cast(null as double) as severity,
        cast(null as string) as cause,
        cast(null as string[][]) as touched_pairs
    where false
    {{ union_formats_by_actor('findings') }}
    {{ union_checks() }}
    {{ union_studies('findings') }}
),

completed as (
    select
        * replace (
            coalesce(check_name, listed_name) as check_name,
            coalesce(summary, message) as summary,
            coalesce(message, concat_ws(' ', summary, detail, advice)) as message
        )
    from found
)

select
    * exclude (x_name, y_name) replace (
        {{ with_sides('summary') }} as summary,
        {{ with_sides('detail') }} as detail,
        {{ with_sides('advice') }} as advice,
        {{ with_sides('message') }} as message
    ),
    x_name is not null and touched_pairs is null as names_its_pair,
    if(names_its_pair, {{ as_template('summary') }}, null) as summary_template,
    if(names_its_pair, {{ as_template('message') }}, null) as message_template
from completed
