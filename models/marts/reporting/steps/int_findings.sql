with completed as (
    select
        * replace (
            coalesce(check_name, listed_name) as check_name,
            coalesce(summary, message) as summary,
            coalesce(message, concat_ws(' ', summary, detail, advice)) as message
        )
    from {{ ref('int_raised_findings') }}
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
