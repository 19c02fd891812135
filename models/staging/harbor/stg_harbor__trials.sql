with trials as (
    select
        records.* exclude (settings, headlines),  -- noqa: RF02
        {{ cell_scope('setups') }},
        setups.actor_model_full,
        setups.run_id,
        -- The hub calls a task `org/name`, and the older registry calls it `name`.
        {{ problem_id("regexp_replace(records.task, '^.*/', '')") }} as short_name,
        count(distinct case when contains(records.task, '/') then records.task end)
            over (partition by setups.benchmark_id, short_name) as n_orgs,
        case when n_orgs > 1 then records.task else short_name end as problem_uid
    from {{ ref('stg_harbor__records') }} as records
    left join {{ ref('stg_harbor__setups') }} as setups on records.setup_id = setups.setup_id
    where records.outline_of in ('trial', 'started_trial')
),

keyed as (
    select
        * exclude (short_name, n_orgs),
        case
            when arm is not null and problem_uid is not null
                then {{ trajectory_id(
                    'collection', 'benchmark_id', 'actor_model', 'arm', 'problem_uid',
                    'trial_name, trial_id'
                ) }}
        end as trajectory_id
    from trials
)

select
    *,
    case
        when outline_of = 'started_trial' then 'unfinished_trial'
        when problem_uid is null then 'no_problem_id'
        when row_number() over copies = 1 then null
        -- Terminal-Bench 1 logs each trial in its own folder, and again in the run's results.
        when folder is null and job = first_value(job) over copies then 'restated'
        else 'duplicate'
    end as set_aside_reason
from keyed
window copies as (partition by trajectory_id order by source_file, record_number)
