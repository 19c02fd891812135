with tasks as (
    select
        launch,
        unnest(tasks) as task
    from {{ ref('stg_tau2__launches') }}
),

definitions as (
    select
        tasks.launch,
        tasks.task.id,
        min(tasks.task.question) as question,
        bool_or(tasks.task.is_unchecked) as is_unchecked
    from tasks
    group by tasks.launch, tasks.task.id
),

simulations as (
    select
        records.*,
        {{ cell_scope('launches') }},
        launches.actor_model_full,
        launches.run_id,
        {{ problem_id('records.task') }} as problem_uid,
        definitions.question,
        definitions.is_unchecked,
        -- The tool leaves these out of every figure, whatever reward they were given.
        case when records.ending = 'infrastructure_error' then null else records.reward end
            as logged_reward,
        {{ as_score('logged_reward') }} as value,
        {{ trajectory_id(
            'launches.collection', 'launches.benchmark_id', 'launches.actor_model', 'launches.arm',
            'problem_uid', 'records.trial, launches.seed, coalesce(records.simulation_id,'
            ~ " records.source_file || ':' || records.record_number)"
        ) }} as trajectory_id
    from {{ ref('stg_tau2__records') }} as records
    inner join {{ ref('stg_tau2__launches') }} as launches on records.launch = launches.launch
    left join definitions on records.launch = definitions.launch and records.task = definitions.id
    where records.outline_of = 'simulation'
)

select
    *,
    case
        when problem_uid is null then 'no_problem_id'
        when row_number() over copies = 1 then null
        when
            launch = first_value(launch) over copies
            and source_file != first_value(source_file) over copies
            then 'restated'
        else 'duplicate'
    end as set_aside_reason,
    case when set_aside_reason is null then 0 end as first_index
from simulations
window copies as (partition by trajectory_id order by source_file, record_number)
