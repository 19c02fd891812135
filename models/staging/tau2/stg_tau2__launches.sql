with logged as (
    select
        launch,
        launch as setup_id,
        -- Simulations whose results.json was not copied have a launch of which nothing is known.
        coalesce(min(case when outline_of = 'launch' then source_file end), launch) as plan_file,
        {{ top_folder('launch') }} as collection,
        {{ label_or_unknown('max(domain)') }} as benchmark_id,
        max(model) as actor_model_full,
        max(agent) as agent,
        max(seed) as seed,
        max(n_trials) as n_trials,
        max(settings) as own_settings,
        max(conditions) as conditions,
        max(tasks) as tasks
    from {{ ref('stg_tau2__records') }}
    where launch is not null
    group by launch
),

setups as (
    select
        *,
        {{ label_or_unknown(actor_name('actor_model_full')) }} as actor_model,
        own_settings || conditions as settings
    from logged
),

described as (
    {{ describe_setups('setups', ['max_errors', 'speech_complexity', 'retrieval_config']) }}
),

-- Launches that ran one trial with the same settings and seed may differ in the agent's code.
relaunched as (
    select unnest(list(distinct setups.launch)) as launch
    from {{ ref('stg_tau2__records') }} as records
    inner join setups on records.launch = setups.launch
    inner join described on setups.setup_id = described.setup_id
    where records.task is not null
    group by
        setups.collection, setups.benchmark_id, setups.actor_model, described.setup_name,
        setups.seed, records.task, records.trial
    having
        count(distinct setups.launch) > 1
        and count(distinct concat(records.simulation_id, records.start_time, records.reward)) > 1
)

select
    setups.* exclude (settings, own_settings),  -- noqa: RF02
    regexp_replace(setups.launch, '(/results)?\.json$', '') as run_id,
    case
        when setups.launch in (select relaunched.launch from relaunched) then run_id
        else described.setup_name
    end as arm,
    described.labels
from setups
inner join described on setups.setup_id = described.setup_id
