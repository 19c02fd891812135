{{ config(materialized='ephemeral') }}

with declared as (
    select unnest(options.scores) as score
    from {{ span_options() }} as options
)

select
    runs.trajectory_id,
    declared.score.name as score_name,
    declared.score.score_order,
    {{ as_score('named.value') }} as value,
    case when {{ as_score('named.value') }} is null then named.value end as unreadable_value,
    declared.score.range[1] as range_low,
    declared.score.range[2] as range_high,
    declared.score.lower_is_better,
    declared.score.decides_pass
from {{ ref('stg_otel__runs') }} as runs
cross join declared
left join {{ ref('stg_otel__values') }} as named
    on runs.run_key = named.run_key and named.key = 'scores.' || declared.score.name
