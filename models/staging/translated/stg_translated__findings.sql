{% set shape = {
    'check_name': 'string', 'launch': 'string', 'path': 'string', 'status': 'string',
    'summary': 'string', 'detail': 'string', 'advice': 'string', 'unless_planned': 'double',
} %}

-- Where a file's runs are all in some cell's plan, `incomplete_cell` reports the missing ones.
with planned as (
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
    from ({{ assembled('notes', shape) }}) as notes
    left join {{ ref('stg_translated__setups') }} as setups on notes.launch = setups.launch
    left join planned on notes.path = planned.plan_file
    where coalesce(planned.n_planned < notes.unless_planned, true)
    group by all
),

differences as (
    select
        {{ cell_scope('setups') }},
        count(distinct setups.launch) as n_logs,
        settings.name || ' (' || {{ name_some(quoted('settings.value', '')) }} || ')' as account
    from {{ ref('stg_translated__settings') }} as settings
    inner join {{ ref('stg_translated__setups') }} as setups on settings.launch = setups.launch
    semi join {{ ref('stg_translated__runs') }} as runs
        on setups.launch = runs.launch and runs.set_aside_reason is null
    where setups.is_eval and settings.kind != 'folder'
    group by {{ cell_scope('setups') }}, settings.name
    having count(distinct settings.value) > 1 and n_logs > 1
),

mixed as (
    select
        {{ cell_scope('differences') }},
        max(differences.n_logs) as n_logs,
        {{ name_some('differences.account', 5) }} as listed
    from differences
    group by {{ cell_scope('differences') }}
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
{{ check(
    'mixed', about='cell', name='inspect_mixed_evals',
    summary="{n_logs} logs are counted as repeats, but differ in {listed}.",
    detail="Their rates are pooled.",
    advice="If they are different arms, tell them apart with `inspect.arm` in rolecall.yml.",
) }}
union all by name
select * from {{ ref('stg_translated__pass_findings') }}
