with logged as (
    select
        job,
        count(distinct trajectory_id) as n_logged
    from {{ ref('stg_harbor__trials') }}
    where outline_of = 'trial'
    group by job
),

shared_out as (
    select
        plan_file,
        sum(n_planned) as n_in_cells
    from {{ ref('stg_harbor__planned_cells') }}
    group by plan_file
),

-- Where a job's trials are all in some cell's plan, `incomplete_cell` reports the missing ones.
unfinished as (
    select
        jobs.collection,
        jobs.plan_file,
        jobs.n_planned,
        coalesce(logged.n_logged, 0) as n_found
    from {{ ref('stg_harbor__jobs') }} as jobs
    left join logged on jobs.job = logged.job
    left join shared_out on jobs.plan_file = shared_out.plan_file
    where n_found < jobs.n_planned and coalesce(shared_out.n_in_cells, 0) < jobs.n_planned
),

unjudged as (
    select
        {{ cell_scope('runs') }},
        count(*) as n_runs,
        count(scores.trajectory_id) > 0 as has_rewards
    from {{ ref('stg_harbor__trajectories') }} as runs
    left join {{ ref('stg_harbor__scores') }} as scores
        on runs.trajectory_id = scores.trajectory_id and scores.score_order = 1
    where runs.is_score_only
    group by {{ cell_scope('runs') }}
)

select
    collection,
    'harbor_unfinished' as check_name,
    'warn' as status,
    string_agg(
        {{ message('{plan_file} has results for {n_found of n_planned} trials') }},
        '; ' order by plan_file
    ) || {{ message(". The job does not say which agent or data set lacks the rest. Copy the
        whole job, or run `harbor job resume`.") }} as message
from unfinished
group by collection

union all by name

select
    collection,
    'harbor_retries' as check_name,
    'not_checkable' as status,
    string_agg(
        {{ message('{plan_file} counts {n_retries:count} retries') }}, '; ' order by plan_file
    )
    || {{ message(". Harbor deletes the trial that it retries, so its error, tokens and cost are in
        no figure.") }} as message
from {{ ref('stg_harbor__jobs') }}
where n_retries > 0
group by collection

union all by name

select
    {{ cell_scope('unjudged') }},
    'harbor_no_pass' as check_name,
    'not_checkable' as status,
    case
        when unjudged.has_rewards
            then {{ message("No one reward from 0 to 1 says whether a trial passed, so the rewards
                are compared as scores. Name one with the setting `harbor_reward`.") }}
        else {{ message("Transcripts without a trial's result.json: {n_runs:count}. ATIF logs no
            task and no score, so no accuracy is given. Build the whole job folder.") }}
    end as message
from unjudged
