with contrasts as (
    select
        *,
        greatest(n_unequal_verdict_budgets, n_unequal_call_budgets) as n_unequal,
        x_n_over_budget + y_n_over_budget as n_over_budget,
        list_sort([[x_verdict_budget, x_call_budget], [y_verdict_budget, y_call_budget]]) as budgets
    from {{ ref('int_shared_problems') }}
)

{{ check(
    'contrasts', about='pair',
    warn='case when n_over_budget > 0 then true else n_unequal > 0 end',
    severity=ratio('n_unequal', 'n_problems'),
    cause='case when n_over_budget = 0 then budgets end',
    summary=[
        ('n_unequal_verdict_budgets is not null', "Verdicts allowed: up to {x_verdict_budget} in
            {x_name}, up to {y_verdict_budget} in {y_name}. They differ on
            {n_unequal_verdict_budgets of n_problems} problems."),
        ('x_verdict_budget = y_verdict_budget and x_least_budget != y_least_budget', "The fewest are
            {x_least_budget} and {y_least_budget}."),
        ('n_unequal_call_budgets is not null', "Calls to the actor allowed: up to {x_call_budget} in
            {x_name}, up to {y_call_budget} in {y_name}. They differ on
            {n_unequal_call_budgets of n_problems} problems."),
        ('n_over_budget > 0', "The logs contradict the budget: {x_n_over_budget of x_n_runs} runs of
            {x_name} and {y_n_over_budget of y_n_runs} of {y_name} have more verdicts than it
            allows."),
    ],
    advice=[
        ('n_over_budget > 0', "Correct it."),
        ('n_unequal > 0', "More tries alone can raise accuracy. Rerun with one budget, or compare
            first passes and report the difference in budget."),
    ],
    passed="both sides have the same budget", itemise='is_itemised',
    needs="two arms run on the same problems, with a logged or declared budget",
) }}
