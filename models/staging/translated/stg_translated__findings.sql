{% set shape = {
    'check_name': 'string', 'launch': 'string', 'path': 'string', 'status': 'string',
    'summary': 'string', 'detail': 'string', 'advice': 'string', 'unless_planned': 'double',
} %}

with notes as (
    select unnest({{ parse_json('record', shape) }})  -- noqa: AL03
    from {{ source('translated', 'translated_notes') }}
),

-- Where a file's runs are all in some cell's plan, `incomplete_cell` reports the missing ones.
planned as (
    select
        plan_file,
        sum(n_planned) as n_planned
    from {{ ref('stg_translated__planned_cells') }}
    group by plan_file
),

gathered as (
    select
        notes.check_name,
        if(notes.path is null, setups.collection, {{ top_folder('notes.path') }}) as collection,
        setups.benchmark_id,
        setups.actor_model,
        setups.arm,
        notes.status,
        list(distinct notes.summary order by notes.summary) as summaries,
        min(notes.detail) as more,
        min(notes.advice) as advice
    from notes
    left join {{ ref('stg_translated__setups') }} as setups on notes.launch = setups.launch
    left join planned on notes.path = planned.plan_file
    where coalesce(planned.n_planned < notes.unless_planned, true)
    group by all
)

select
    * exclude (summaries, more),
    summaries[1] as summary,
    nullif(concat_ws(
        ' ',
        nullif(array_to_string(summaries[2:3], ' '), ''),
        case when len(summaries) > 3 then printf('So do %,d more.', len(summaries) - 3) end,
        more
    ), '') as detail
from gathered
union all by name
select * from {{ ref('stg_translated__eval_findings') }}
union all by name
select * from {{ ref('stg_translated__pass_findings') }}
