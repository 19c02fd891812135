{# Measures of error and of spending, perhaps as a mean or a percentile, or with a unit. Spending
   takes few words before it, since `f1_tokens` or `survival_duration` is no cost. #}
{% set summed_up = '(_(mean|avg|p[0-9]+))*' %}
{% set errors = '(.*_)?(loss|error_rate|(abs[a-z]*|squared)_error)' ~ summed_up %}
{% set amounts = '((.*_)?(latency|perplexity|ppl|nll|wer|cer|mae|r?mse|brier(_score)?)'
    ~ '|toxicity(_score)?|(harm(fulness)?|hallucination)_(score|rate)'
    ~ '|((total|mean|avg|api|llm|run)_)*(cost|duration|elapsed))(_(mean|avg|p[0-9]+|usd|m?s|sec.*))*'
    ~ '|((total|mean|avg|n|num|input|output|prompt|completion|reasoning)_)*tokens' ~ summed_up %}
{# A word that turns it round, as in `neg_mse`, `win_loss` or `1_minus_wer`. #}
{% set turned_round = '(^|_)(no|neg[a-z]*|inv(erse)?|minus|reduction|win|profit|reward|acc[a-z]*'
    ~ '|rating|speedup|under|within)_' %}
{% set name = 'lower(min(scores.score_name))' %}

with scores as (
    select
        runs.benchmark_id,
        {{ score_measure('scores.score_name') }} as measure,
        min(scores.score_order) as score_order,
        min(scores.range_low) as range_low,
        max(scores.range_high) as range_high,
        coalesce(
            bool_or(scores.lower_is_better),
            not regexp_matches({{ name }}, '{{ turned_round }}') and (
                regexp_full_match({{ name }}, '{{ errors }}')
                -- A `latency` of only 0 and 1 is a check that is passed.
                or (
                    regexp_full_match({{ name }}, '{{ amounts }}')
                    and bool_or(scores.value not in (0, 1))
                )
            )
        ) as lower_is_better,
        bool_or(scores.decides_pass) as decides_pass
    from {{ ref('int_staged_scores') }} as scores
    inner join {{ ref('trajectories') }} as runs on scores.trajectory_id = runs.trajectory_id
    group by all
),

measured as (
    select
        benchmark_id,
        measure,
        max(abs(mean)) as largest
    from {{ ref('problem_measures') }}
    group by benchmark_id, measure
),

kinds as (
    select
        benchmark_id,
        measure,
        measured.largest,
        scores.score_order,
        scores.decides_pass,
        case
            when measure = 'pass' then 'pass'
            when scores.measure is not null then 'score'
            else 'effort'
        end as measure_kind,
        case when measure = 'pass' then 0 else scores.range_low end as range_low,
        case when measure = 'pass' then 1 else scores.range_high end as range_high,
        coalesce(scores.lower_is_better, measure_kind = 'effort') as lower_is_better
    from measured
    full join scores using (benchmark_id, measure)
)

select
    benchmark_id,
    measure,
    measure_kind,
    range_low,
    range_high,
    lower_is_better,
    decides_pass,
    (range_high - range_low) * {{ setting('smallest_effect') }} as smallest_effect,
    largest,
    row_number() over (
        partition by benchmark_id
        order by
            measure_kind != 'pass', measure_kind = 'effort', score_order,
            list_position({{ text_list(effort_measures()) }}, measure), measure
    ) as measure_order,
    measure_order = 1 as is_primary
from kinds
