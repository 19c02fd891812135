-- Where one arm lacks a score more often than another, `missing_scores` says more.
with cells as (
    select
        *,
        n_runs - n_measured as n_unscored,
        n_unscored >= {{ setting('attrition_gap_runs') }}
        and n_unscored > n_runs * {{ setting('attrition_gap_share') }} as are_many
    from {{ ref('measure_summary') }}
    where
        is_primary and measure_kind = 'score'
        and cell_id not in (
            select pairs.affected_cell_id from {{ ref('int_pair_missing_scores') }} as pairs
            where pairs.is_one_sided
        )
)

{{ check(
    'cells', about='cell', where='n_unscored > 0',
    warn='are_many',
    severity=severity(ratio('n_unscored', 'n_runs'), 'n_runs'),
    summary="{n_unscored of n_runs} runs have no score for {measure}, and its mean leaves them
        out.",
    detail=[('warns', "A run that could not be scored is often one of the worst.")],
    advice="Report how many were scored beside the mean, or give those runs a score.",
) }}
