{{ config(materialized='ephemeral') }}

select
    runs.trajectory_id,
    nullif(regexp_extract(named.key, '^scores\.(.+)\.trusted$', 1), '') as score_name,
    if(named.key = 'trusted', named.grade, {{ as_score('named.value') }}) as value,
    named.value as logged_value,
    named.row_id as origin
from {{ ref('stg_otel__runs') }} as runs
inner join {{ ref('stg_otel__values') }} as named on runs.run_key = named.run_key
where regexp_matches(named.key, '^(scores\..+\.)?trusted$')
