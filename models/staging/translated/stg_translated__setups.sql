{% set cell = 'source_format, collection, benchmark_id, actor_model' %}

with launches as (
    select
        *,
        launch as setup_id
    from {{ ref('stg_translated__launches') }}
),

described as (
    {{ describe_setups(
        'launches', group='source_format, benchmark_id',
        has_own_name='coalesce(named_arm, logged_arm) is not null',
    ) }}
),

evals as (
    select
        launch,
        string_agg(case when is_varied then name || '=' || given end, ', ' order by tier, name)
            as differences,
        case
            when length(differences) <= 80 then differences
            else left(differences, 70) || '… #' || left(md5(differences), 6)
        end as setup_name,
        list({ 'kind': label_kind, 'name': name, 'value': value } order by name)
        filter (where label_kind is not null) as labels
    from {{ ref('stg_translated__eval_settings') }}
    group by launch
),

named as (
    select
        launches.*,
        coalesce(evals.labels, described.labels) as labels,
        coalesce(launches.logged_arm, evals.setup_name, described.setup_name) as setup_name
    from launches
    inner join described on launches.setup_id = described.setup_id
    left join evals on launches.launch = evals.launch
),

-- Launches with one seed that ran the same trial, and not as copies of one another.
relaunched as (
    select unnest(list(distinct launch)) as launch
    from named
    inner join {{ ref('stg_translated__logged') }} as runs using (launch)
    where named.may_be_shard and runs.problem is not null
    group by {{ cell }}, named.setup_name, named.seed, runs.problem, runs.repeat
    having
        count(distinct launch) > 1
        and count(distinct row(runs.key, runs.started_at, runs.outcome)) > 1
),

numbered as (
    select
        *,
        count(seed) over twins as n_twins,
        row_number() over (twins order by run_id, path) as nth
    from named
    window twins as (partition by {{ cell }}, setup_name, seed)
),

armed as (
    select
        *,
        case
            when named_arm is not null then named_arm
            when may_be_shard
                then if(launch in (select relaunched.launch from relaunched), own_arm, setup_name)
            when own_arm is not null then if(n_twins > 1, own_arm, setup_name)
            when max(n_twins) over (partition by {{ cell }}, setup_name) > 1
                then concat_ws(' ', nullif(setup_name, 'default'), 'launch', nth)
            else setup_name
        end as arm
    from numbered
)

select
    launch,
    {{ cell }},
    arm,
    actor_model_full,
    path,
    run_id,
    labels,
    plans,
    headlines,
    is_reported_empty,
    row_number() over (partition by {{ cell }}, arm order by run_id, path) - 1 as launch_number
from armed
