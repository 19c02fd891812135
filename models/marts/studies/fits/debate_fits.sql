{% set auc_caveat = "The study's 300 gradient steps do not converge, and one feature needs the
    answer key. This is no deployable predictor." %}
{% set caveats = {
    '^fit/eiv': "Models are not resampled, so this is measurement noise only.",
    'held_out': "It rests on a line through as many points as there are other families.",
    'raw_collapse': "It shares its numerator with the outcome, so it is only a sanity check.",
    '_auc': auc_caveat,
    '^fit/auc_gain': "Nothing is refitted. " ~ auc_caveat,
    '^fit/replay': "Questions are resampled, and no gate is chosen again.",
} %}

with replays as (
    select
        cohort,
        'rebuilt' as provenance,
        -- Another cohort's name is in the column `cohort`.
        case when {{ debate_is_study('cohort') }} then 'replay/' || cohort else 'replay' end
        || '/' || gate as scope,
        {{ total('n') }} as n,
        sum(n_gated) as gated,
        sum(n_prevented) as prevented,
        sum(n_lost) as lost
    from {{ ref('int_debate_cohort_gates') }}
    where is_cohort_complete
    group by cohort, gate
),

results as (
    select * from {{ ref('int_debate_diagnostics') }}
    union all
    {{ debate_fit_rows('replays', 'scope', ['gated', 'prevented', 'lost']) }}
    union all by name
    select * from {{ ref('int_debate_fitted') }}
),

in_sample as (
    select cohort from {{ ref('debate_stump_folds') }}
    where is_in_sample
),

ranked as (
    select
        *,
        dense_rank() over (
            partition by scope
            order by not {{ debate_is_study('cohort') }}, starts_with(cohort, 'simulated'), cohort
        ) as claim
    from results
)

select
    case when claim = 1 then scope else scope || '@' || cohort end as scope,
    metric,
    value,
    provenance,
    cohort,
    n,
    nullif(concat_ws(
        ' ',
        note,
        case
            when
                value is not null
                and ends_with(scope, 'learned_stump')
                and cohort in (select in_sample.cohort from in_sample)
                then 'In-sample: with under four runs, it is scored on the debates that chose it.'
        end,
        case
            when value is null then null
            {% for pattern, caveat in caveats.items() %}
                when regexp_matches(scope, '{{ pattern }}') then {{ message(caveat) }}
            {% endfor %}
        end
    ), '') as caveat
from ranked
order by cohort, scope, metric
