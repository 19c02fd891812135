{{ config(materialized='ephemeral') }}

with models as (
    select
        *,
        median(alpha) over (partition by cohort) as median_alpha,
        count(*) over (partition by cohort) as n_models
    from {{ ref('int_debate_fit_models') }}
    qualify n_models > 1
),

halves as (
    select
        cohort,
        provenance,
        case when alpha <= median_alpha then 'low' else 'high' end as half,
        count(*) as n,
        {{ ratio('100 * sum(n_collapses)', 'sum(n_initially_right)') }} as collapse_pct,
        {{ ratio('100 * sum(n_corrections)', 'sum(n_debates - n_initially_right)') }}
            as correction_pct,
        {{ ratio('100 * sum(n_initially_right - n_collapses + n_corrections)', 'sum(n_debates)') }}
            as final_acc_pct
    from models
    group by cohort, provenance, half
),

-- Between models of like accuracy, does the lower alpha collapse less?
pairs as (
    select
        low.cohort,
        low.provenance,
        low.n_models as n,
        low.median_alpha,
        count(high.alpha) as n_pairs,
        count(*) filter (where low.conditional_collapse < high.conditional_collapse)
            as n_pairs_low_alpha_wins,
        {{ debate_mean('100 * (low.conditional_collapse - high.conditional_collapse)') }}
            as mean_gap_pp
    from models as low
    left join models as high
        on
            low.cohort = high.cohort
            and low.alpha < high.alpha
            and abs(low.initial_accuracy - high.initial_accuracy) <= 0.05
    group by low.cohort, low.provenance, low.n_models, low.median_alpha
)

{{ debate_fit_rows(
    'pairs', "'selection'", ['median_alpha', 'n_pairs', 'n_pairs_low_alpha_wins', 'mean_gap_pp']
) }}
union all
{{ debate_fit_rows(
    'halves', "'selection/' || half", ['collapse_pct', 'correction_pct', 'final_acc_pct']
) }}
