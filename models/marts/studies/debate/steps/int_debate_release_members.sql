{{ config(materialized='ephemeral') }}

with members as (
    select
        run,
        n_rows_in_1255,
        unnest(string_split(concat_ws(' ', run, cohorts), ' ')) as subject
    from {{ ref('debate_release_runs') }}
)

select
    members.subject,
    members.run,
    members.n_rows_in_1255,
    runs.collection,
    count(*) over (partition by members.subject) as n_runs,
    count(runs.collection) over (partition by members.subject)
    = count(*) over (partition by members.subject) as is_complete
from members
left join {{ ref('debate_runs') }} as runs on members.run = runs.release_run and runs.is_recognised
