{{ config(materialized='ephemeral') }}

with listed as (
    select
        source_file,
        folder,
        unnest(figures) as figure
    from {{ ref('stg_tau2__records') }}
    where outline_of = 'submission'
),

-- A figure is of the launch that the entry names, or else of the only one of its domain.
claimed as (
    select
        launches.launch,
        listed.source_file,
        listed.figure.percent,
        coalesce(
            contains('/' || launches.launch, '/' || listed.figure.file), false
        ) as is_named
    from listed
    inner join {{ ref('stg_tau2__launches') }} as launches
        on
            listed.figure.domain = launches.benchmark_id
            and starts_with(launches.launch, listed.folder)
    qualify is_named or count(*) over (partition by listed.source_file, listed.figure.domain) = 1
)

select
    {{ cell_scope('launches') }},
    launches.run_id,
    coalesce(claimed.source_file, launches.plan_file) as source_file,
    try_cast(claimed.percent as double) / 100 as value,
    0.00501 / pow(10, length(split_part(claimed.percent, '.', 2))) as tolerance,
    'tau2-bench drops simulations that ended in an infrastructure error.' as note
from {{ ref('stg_tau2__launches') }} as launches
left join claimed on launches.launch = claimed.launch
