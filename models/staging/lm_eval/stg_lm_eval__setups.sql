{% set local_path = "'^(?:[A-Za-z]:|[.~]*)[/\\\\](?:.*[/\\\\])?([^/\\\\]+)[/\\\\]?$'" %}

with tasks as (
    select * from {{ ref('stg_lm_eval__tasks') }}
),

listed as (
    select
        setup_id,
        unnest(settings) as setting
    from tasks
),

-- The tasks of a group may each have a value of their own.
merged as (
    select
        listed.setup_id,
        listed.setting.name,
        case
            when count(distinct listed.setting.value) = 1 then min(listed.setting.value)
            else '#' || left(
                md5(string_agg(distinct listed.setting.value order by listed.setting.value)), 8
            )
        end as value
    from listed
    group by listed.setup_id, listed.setting.name
),

settings as (
    select
        setup_id,
        list({ 'name': name, 'value': value } order by name) as settings
    from merged
    group by setup_id
),

evals as (
    select
        setup_id,
        benchmark_id,
        {{ top_folder('min(folder)') }} as collection,
        min(model) as actor_model_full,
        min(seeds) as seeds,
        coalesce(min(stamp), min(results_file), min(folder)) as run_id,
        min(coalesce(results_file, samples_file)) as first_file,
        -- A model on a disk goes by its folder's name.
        {{ first_group('actor_model_full', local_path) }} as short_name
    from tasks
    group by setup_id, benchmark_id
),

setups as (
    select
        evals.* exclude (short_name),  -- noqa: RF02
        case
            when count(distinct evals.actor_model_full) over (partition by evals.short_name) = 1
                then coalesce(evals.short_name, evals.actor_model_full)
            else evals.actor_model_full
        end as actor_model,
        cast(null as string) as agent,
        settings.settings
    from evals
    left join settings on evals.setup_id = settings.setup_id
),

described as (
    {{ describe_setups('setups', ['num_fewshot', 'chat_template', 'do_sample', 'repeats']) }}
),

-- Evals that differ only in their seeds are repeats. Two that do not differ at all may be two
-- checkpoints under one name, so they stay apart.
launches as (
    select
        setups.*,
        described.setup_name,
        described.labels,
        row_number() over (
            partition by
                setups.collection, setups.benchmark_id, setups.actor_model, described.setup_name,
                setups.seeds
            order by setups.run_id, setups.first_file
        ) as launch
    from setups
    inner join described on setups.setup_id = described.setup_id
)

select
    * exclude (agent, settings, setup_name, seeds, first_file, launch),
    case
        when max(launch) over alike = 1 then setup_name
        else concat_ws(' ', nullif(setup_name, 'default'), 'launch', launch)
    end as arm,
    row_number() over (
        partition by collection, benchmark_id, actor_model, setup_name, launch
        order by run_id, first_file
    ) - 1 as replicate
from launches
window alike as (partition by collection, benchmark_id, actor_model, setup_name)
