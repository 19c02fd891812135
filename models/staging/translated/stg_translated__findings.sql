{% set shape = {
    'check_name': 'string', 'launch': 'string', 'path': 'string', 'status': 'string',
    'summary': 'string', 'advice': 'string', 'unless_planned': 'double',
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
        coalesce(setups.collection, {{ top_folder('notes.path') }}) as collection,
        setups.benchmark_id,
        setups.actor_model,
        setups.arm,
        notes.status,
        list(distinct notes.summary order by notes.summary) as summaries,
        min(notes.advice) as advice
    from notes
    left join {{ ref('stg_translated__setups') }} as setups on notes.launch = setups.launch
    left join planned on notes.path = planned.plan_file
    where coalesce(planned.n_planned < notes.unless_planned, true)
    group by all
),

unmatched as (
    select
        {{ cell_scope('setups') }},
        min(setups.source_format) as source_format,
        min(setups.unmatched_labels) as labels,
        {{ name_some('setups.path') }} as files
    from {{ ref('stg_translated__setups') }} as setups
    where setups.unmatched_labels is not null
    group by {{ cell_scope('setups') }}
)

select
    * exclude (summaries),
    summaries[1] as summary,
    nullif(concat_ws(
        ' ',
        nullif(array_to_string(summaries[2:3], ' '), ''),
        case when len(summaries) > 3 then printf('So do %,d more.', len(summaries) - 3) end
    ), '') as detail
from gathered
union all by name
{{ check(
    'unmatched', about='cell', name='unmatched_label',
    summary="The rule for {labels} under `{source_format}` in rolecall.yml does not fit {files},
        which keeps its usual name.",
    advice="Correct the rule.",
) }}
union all by name
select * from {{ ref('stg_translated__pass_findings') }}
