{{ config(materialized='ephemeral') }}

with listed as (
    select
        setups.launch,
        setups.source_format,
        {{ cell_scope('setups') }},
        setups.run_id,
        unnest(setups.headlines, recursive := true)  -- noqa: AL03
    from {{ ref('stg_translated__setups') }} as setups
    where setups.launch not in (
        select runs.launch from {{ ref('stg_translated__runs') }} as runs
        where runs.launch is not null
        group by runs.launch
        having bool_and(runs.set_aside_reason is not null)
    )
),

-- The mean of a reward that is the pass is a pass rate, in which an ungraded run counts as wrong.
passes as (
    select
        launch,
        score_name
    from {{ ref('stg_translated__ranked_scores') }}
    where kind = 'reward' and decides_pass
    group by launch, score_name
    having bool_and(coalesce(value, 0) in (0, 1))
)

select
    listed.* exclude (launch) replace (  -- noqa: RF02
        case when passes.launch is null then listed.score_name end as score_name,
        {{ as_integer('listed.denominator') }} as denominator
    )
from listed
left join passes on listed.launch = passes.launch and listed.score_name = passes.score_name
