with staged as (
    select
        {{ cell_scope('runs') }},
        staged.score_name,
        staged.range_low,
        staged.range_high,
        coalesce(isfinite(staged.value), false) as is_finite,
        case
            when kept.value is null
                then coalesce(cast(staged.value as string), staged.unreadable_value)
        end as refused
    from {{ ref('int_staged_scores') }} as staged
    inner join {{ ref('trajectories') }} as runs on staged.trajectory_id = runs.trajectory_id
    left join {{ ref('scores') }} as kept
        on staged.trajectory_id = kept.trajectory_id and staged.score_name = kept.score_name
),

counts as (
    select
        {{ cell_scope('staged') }},
        staged.score_name,
        min(staged.range_low) as low,
        max(staged.range_high) as high,
        count(*) as n_runs,
        count(staged.refused) as n_refused,
        {{ quoted('min(staged.refused)', '') }} as example,
        case
            when low is not null then ' ' || {{ message("from {low:exact} to {high:exact}") }}
            when arg_min(staged.is_finite, staged.refused) then ' of a usable size'
            else ''
        end as within
    from staged
    group by {{ cell_scope('staged') }}, staged.score_name
),

sound_benchmarks as (
    select benchmark_id from counts
    group by benchmark_id
    having sum(n_refused) = 0
)

{{ check(
    'counts', about='cell', where='n_refused > 0',
    severity=severity('n_refused / n_runs', 'n_runs'),
    cause='score_name',
    summary="In {n_refused of n_runs} runs, the score {score_name} is not a number{within}: one has
        {example}.",
    detail="Those runs count as unscored.",
    advice="If such a value marks a failed judge, score them again; otherwise correct the score's
        field, or declare its true range.",
    needs="scores",
) }}

union all by name

{{ check(
    'sound_benchmarks', about='benchmark',
    warn='false',
    summary="Every logged score is a number, and within its range where one is declared.",
) }}
