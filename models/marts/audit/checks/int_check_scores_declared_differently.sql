with declarations as (
    select distinct
        runs.benchmark_id,
        scores.score_name,
        scores.range_low as low,
        scores.range_high as high,
        coalesce(scores.lower_is_better, false) as lower_is_better,
        case when low is not null then {{ message("{low:exact} to {high:exact}") }} end as span
    from {{ ref('int_staged_scores') }} as scores
    inner join {{ ref('trajectories') }} as runs on scores.trajectory_id = runs.trajectory_id
),

-- To declare no range contradicts none.
conflicts as (
    select
        benchmark_id,
        score_name,
        'has several ranges (' || {{ name_some('span') }} || ')' as conflict
    from declarations
    group by benchmark_id, score_name
    having count(distinct low) > 1 or count(distinct high) > 1
    union all
    select
        benchmark_id,
        score_name,
        'is lower-is-better for only some runs, and is taken so for all' as conflict
    from declarations
    group by benchmark_id, score_name
    having count(distinct lower_is_better) > 1
),

benchmarks as (
    select
        benchmark_id,
        string_agg(
            {{ message('The score {score_name} {conflict}.') }}, ' ' order by score_name, conflict
        ) as accounts
    from conflicts
    group by benchmark_id
)

{{ check(
    'benchmarks', about='benchmark',
    summary="{accounts}",
    detail="Values are compared as they stand, so a verdict may reflect only this.",
    advice="Declare the score alike everywhere, or give each scale a name of its own.",
) }}
