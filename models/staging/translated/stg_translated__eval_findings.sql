{{ config(materialized='ephemeral') }}

with differences as (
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

{{ check(
    'mixed', about='cell', name='inspect_mixed_evals',
    summary="{n_logs} logs are counted as repeats, but differ in {listed}.",
    detail="Their rates are pooled.",
    advice="If they are different arms, tell them apart with `inspect.arm` in rolecall.yml.",
) }}
