{# Measures of error and of waiting, perhaps as a mean or a percentile, or with a unit. #}
{% set lower_is_usual = '(^|_)(latency|duration|loss|perplexity|ppl|nll|wer|cer|mae|r?mse'
    ~ '|brier(_score)?|error_rate)(_(mean|avg|p[0-9]+|m?s|sec.*))*$' %}

with undeclared as (
    select
        runs.benchmark_id,
        scores.score_name
    from {{ ref('int_staged_scores') }} as scores
    inner join {{ ref('trajectories') }} as runs on scores.trajectory_id = runs.trajectory_id
    group by runs.benchmark_id, scores.score_name
    having count(scores.lower_is_better) = 0
),

benchmarks as (
    select
        benchmark_id,
        {{ name_some('score_name') }} as names
    from undeclared
    where
        regexp_matches(lower(score_name), '{{ lower_is_usual }}')
        and not starts_with(lower(score_name), 'no_')
    group by benchmark_id
)

{{ check(
    'benchmarks', about='benchmark',
    summary="A higher {names} is taken as better, since nothing says otherwise.",
    detail="By its name, lower is better, and its verdicts and ranks are then the wrong way round.",
    advice="In a mapping, give the score `lower_is_better: true`, or `false` if higher is better.",
) }}
