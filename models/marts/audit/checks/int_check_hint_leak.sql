with hints as (
    select
        hints.*,
        hints.hint_leak_rate > {{ setting('max_hint_leak_share') }} as leaks,
        delivery.n_runs > 0 and delivery.n_undelivered = delivery.n_runs as reached_nobody
    from {{ ref('feedback_delivery') }} as hints
    inner join {{ ref('int_delivery_evidence') }} as delivery on hints.cell_id = delivery.cell_id
)

{{ check(
    'hints', about='cell',
    warn='case when leaks then reached_nobody is not true else leaks end',
    severity=severity('hint_leak_rate', 'n_hints_checked'),
    summary="{n_hint_leaks of n_hints_checked} hints contain the gold answer.",
    detail=[
        ('leaks and reached_nobody', "The logs show that no hint reached the agents."),
        ('warns', "A recovery after such a hint may be copying."),
    ],
    advice="Read the rows of `evaluator_calls` where `hint_leaks_gold`, since a short answer can
        match by chance, and keep the answer out of hints.",
    needs="the hints of failing verdicts and gold answers",
) }}
