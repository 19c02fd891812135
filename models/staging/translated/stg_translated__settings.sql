{#- These are conditions even where all agree in them, so that a report can say so. #}
{% set always_stated = [
    'temperature', 'top_p', 'max_tokens', 'reasoning_effort', 'time_limit', 'step_limit',
    'cost_limit', 'data_version', 'simulated_user', 'harness_version', 'cpus', 'memory_mb',
    'storage_mb', 'gpus', 'num_fewshot', 'chat_template', 'do_sample', 'repeats', 'max_errors',
    'speech_complexity', 'retrieval_config',
] %}

with launches as (
    select
        *,
        -- Each agent has settings of its own, which only its other set-ups can differ in.
        {{ stable_key(['source_format', 'benchmark_id', 'agent']) }} as family,
        eval_setup is not null as is_eval,
        eval_setup['task'] as task
    from {{ ref('stg_translated__launches') }}
),

given as (
    select
        launch,
        family,
        unnest(settings, recursive := true)  -- noqa: AL03
    from launches
),

names as (
    select
        family,
        name,
        arg_min_null(kind, (tier, kind)) as kind,
        min(tier) as tier
    from given
    group by family, name
),

-- Each launch has each setting of its family, since to leave one alone is a choice too.
crossed as (
    select
        launches.launch,
        launches.is_eval,
        launches.task,
        coalesce(launches.named_arm, launches.logged_arm) is not null as has_own_name,
        names.*,
        given.value as given_value,
        coalesce(
            given.value, if(launches.is_eval, if(names.kind = 'limit', 'none', 'default'), 'unset')
        ) as shown,
        (
            launches.task, if(launches.is_eval, launches.actor_model_full, launches.actor_model),
            -- Evals in sibling folders are two systems if nothing else says why there are two.
            if(names.kind = 'folder', launches.collection || launches.eval_setup['selection'], null)
        ) as alike,
        bit_xor(md5_number(concat_ws('=', names.name, given.value))) over (
            partition by launches.launch order by names.tier
            range between unbounded preceding and 1 preceding
        ) as earlier_tiers
    from launches
    inner join names on launches.family = names.family
    left join given on launches.launch = given.launch and names.name = given.name
    where launches.settings is not null
),

-- Tiers go from cause to effect. A setting names arms if it differs between launches that are
-- alike and agree in every earlier tier.
varied as (
    select distinct  -- noqa: AM01
        family,
        name
    from crossed
    group by family, name, alike, earlier_tiers
    having count(distinct given_value) > 1 or count(given_value) between 1 and count(*) - 1
),

-- An eval's setting that always has the value of a varied argument is that argument again.
echoes as (
    select distinct  -- noqa: AM01
        crossed.family,
        crossed.name
    from crossed as arguments
    semi join varied on arguments.family = varied.family and arguments.name = varied.name
    inner join crossed on arguments.launch = crossed.launch
    where arguments.kind = 'argument'
    group by crossed.family, crossed.name, arguments.name
    having bool_and(crossed.shown = arguments.shown)
),

compared as (
    select
        crossed.*,
        varied.name is not null as is_varied,
        echoes.name is not null as is_echo,
        count(distinct coalesce(nullif(crossed.given_value, 'false'), ''))
            over (partition by crossed.family, crossed.name)
            as n_values
    from crossed
    left join varied on crossed.family = varied.family and crossed.name = varied.name
    left join echoes on crossed.family = echoes.family and crossed.name = echoes.name
),

labelled as (
    select
        launch,
        kind,
        tier,
        name,
        shown as value,
        if(is_varied, name || '=' || given_value, null) as difference,
        case
            when is_eval
                then case
                    -- The calls say which model graded, even where no role does.
                    when kind = 'measurement' then if(name = 'grader', null, 'condition')
                    when name = 'sandbox' or (kind = 'limit' and has_own_name and not is_echo)
                        then 'condition'
                    when is_varied then 'factor'
                    when is_echo then null
                    when kind in ('generation', 'limit', 'other') then 'condition'
                    -- Two models should get one prompt, unless the task or an argument chose it.
                    when
                        kind in ('argument', 'solver', 'parameter')
                        and min(task) over kin = max(task) over kin
                        and tier <= coalesce(min(if(is_varied, tier, null)) over kin, tier)
                        then 'condition'
                end
            when kind = 'condition' then if(given_value is not null or is_varied, kind, null)
            -- An arm with a name of its own does not say that its limits differ.
            when is_varied and not (has_own_name and ends_with(name, '_limit')) then 'factor'
            when name in {{ always_stated }} then if(given_value is null, null, 'condition')
            -- It differs between actors, or along with an earlier tier, and is not a model's own.
            when kind is null and n_values > 1 then 'condition'
        end as label_kind
    from compared
    window kin as (partition by family)

    union all by name

    select
        launch,
        'agent' as name,
        agent as value,
        'factor' as label_kind
    from launches
    where agent is not null
    qualify count(distinct agent) over (partition by source_format, benchmark_id) > 1

    union all by name

    select
        launch,
        unnest(['task', 'model', 'scorer', 'scorer_options', 'harness_version']) as name,
        unnest([
            task, actor_model_full, eval_setup['scorer'], eval_setup['scorer_options'],
            eval_setup['harness_version']
        ]) as value,
        unnest([null, null, 'condition', 'condition', 'condition']) as label_kind,
        unnest(['identity', 'identity', 'identity', null, null]) as kind
    from launches
    where is_eval
)

-- An argument of a task may be called `scorer`.
select
    * replace (
        if(
            row_number() over (partition by launch, label_kind, name order by value desc) = 1,
            label_kind, null
        ) as label_kind
    )
from labelled
