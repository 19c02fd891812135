{{ config(materialized='ephemeral') }}

with settings as (
    select * from {{ ref('stg_inspect__settings') }}
),

benchmarks as (
    select
        benchmark_id,
        count(distinct task) = 1 as has_one_task,
        min(case when is_varied then tier end) as first_varied_tier
    from settings
    group by benchmark_id
),

-- A setting that always has the value of a varied argument is that argument by another name.
echoes as (
    select
        settings.benchmark_id,
        settings.name
    from settings
    inner join settings as arguments using (collection, benchmark_id, eval_key)
    where arguments.kind = 'argument' and arguments.is_varied
    group by settings.benchmark_id, settings.name, arguments.name
    having bool_and(settings.value = arguments.value)
    qualify row_number() over (partition by settings.benchmark_id, settings.name) = 1
),

log_labels as (
    select
        logs.source_file,
        case
            when settings.kind = 'measurement' or settings.name = 'sandbox' then 'condition'
            when settings.kind = 'limit' and logs.named_arm is not null and echoes.name is null
                then 'condition'
            when settings.is_varied then 'factor'
            when echoes.name is not null then null
            when settings.kind in ('generation', 'limit', 'other') then 'condition'
            -- Two models should get one prompt, unless the task or an argument chose another.
            when
                settings.kind in ('argument', 'solver', 'parameter') and benchmarks.has_one_task
                and settings.tier <= coalesce(benchmarks.first_varied_tier, settings.tier)
                then 'condition'
        end as kind,
        settings.name,
        settings.value
    from {{ ref('stg_inspect__logs') }} as logs
    inner join settings using (collection, benchmark_id, eval_key)
    inner join benchmarks on logs.benchmark_id = benchmarks.benchmark_id
    left join echoes on logs.benchmark_id = echoes.benchmark_id and settings.name = echoes.name
    -- The calls say which model graded, even where no role does.
    where settings.name != 'grader' or settings.kind != 'measurement'

    {% for name, column in [
        ('scorer', 'score_name'), ('scorer_options', 'scorer_options'),
        ('harness_version', 'harness_version'),
    ] %}
        union all
        select
            source_file,
            'condition' as kind,
            '{{ name }}' as name,
            {{ column }} as value
        from {{ ref('stg_inspect__logs') }}
    {% endfor %}
),

runs as (
    select * from {{ ref('stg_inspect__samples') }}
    where set_aside_reason is null
),

conditions_and_factors as (
    select
        runs.trajectory_id,
        log_labels.kind,
        log_labels.name,
        log_labels.value
    from runs
    inner join log_labels on runs.source_file = log_labels.source_file
    where log_labels.kind is not null

    union all

    select
        runs.trajectory_id,
        'condition' as kind,
        'grader' as name,
        calls.evaluator_model as value
    from runs
    inner join {{ ref('stg_inspect__calls') }} as calls using (source_file, record_number)
)

-- An argument of the task may be called `scorer` or `grader`.
select
    trajectory_id,
    kind,
    name,
    max(value) as value
from conditions_and_factors
group by trajectory_id, kind, name

union all

select
    trajectory_id,
    'slice' as kind,
    name,
    value
from {{ ref('stg_inspect__metadata') }}
where is_slice
