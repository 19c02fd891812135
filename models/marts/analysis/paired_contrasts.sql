with of_contrasts as (
    select tests.* from {{ ref('int_paired_tests') }} as tests
    inner join {{ ref('int_compared_pairs') }} as pairs using (x_cell_id, y_cell_id)
    where pairs.is_contrast and tests.outcome is not null
),

tests as (
    select
        * exclude (measure, x_higher, y_higher),
        x_total as x_right,
        y_total as y_right,
        total as net_gain,
        case when method = 'mcnemar' then x_higher end as x_only,
        case when method = 'mcnemar' then y_higher end as y_only,
        cast(x_total - x_only as bigint) as both_right,
        n - both_right - x_only - y_only as both_wrong
    from of_contrasts
),

-- What follows is slow, and many contrasts have the same counts. Apart, the two get a core each.
counts as (
    select distinct
        n,
        x_only,
        y_only
    from tests
),

resampled as (
    select
        *,
        {{ function('paired_bootstrap_quantile') }}(n, x_only, y_only, 0.025) as ci_low,
        {{ function('paired_bootstrap_quantile') }}(n, x_only, y_only, 0.975) as ci_high
    from counts
),

powers as (
    select
        *,
        {{ function('mcnemar_power') }}(n, x_only, y_only) as power
    from counts
),

tested as (
    select
        tests.*,
        resampled.ci_low,
        resampled.ci_high,
        powers.power,
        contrasts.collection,
        contrasts.benchmark_id,
        contrasts.actor_model,
        contrasts.arm,
        contrasts.vs_collection,
        contrasts.vs_arm,
        contrasts.contrast_order,
        contrasts.is_simulated,
        outcomes.outcome_order,
        nullif(concat_ws(' ', outcomes.caveat, confounds.caveat), '') as caveat,
        case
            when tests.outcome = 'equal_budget_recovery' then budgets.shared_budget
        end as shared_budget,
        case
            when outcomes.in_holm_family then contrasts.family || ' / ' || tests.outcome
        end as holm_family
    from tests
    left join resampled
        on
            tests.n = resampled.n
            and tests.x_only = resampled.x_only
            and tests.y_only = resampled.y_only
    left join powers
        on tests.n = powers.n and tests.x_only = powers.x_only and tests.y_only = powers.y_only
    inner join {{ ref('int_compared_pairs') }} as contrasts
        on tests.x_cell_id = contrasts.x_cell_id and tests.y_cell_id = contrasts.y_cell_id
    inner join {{ ref('int_shared_budgets') }} as budgets
        on tests.x_cell_id = budgets.x_cell_id and tests.y_cell_id = budgets.y_cell_id
    inner join {{ ref('contrast_outcomes') }} as outcomes on tests.outcome = outcomes.outcome
    left join {{ ref('int_contrast_caveats') }} as confounds
        on
            tests.x_cell_id = confounds.x_cell_id
            and tests.y_cell_id = confounds.y_cell_id
            and tests.outcome = confounds.outcome
),

in_families as (
    select
        *,
        case when holm_family is not null then p end as family_p
    from tested
),

adjusted as (
    {{ holm_adjusted('in_families', 'family_p', ['holm_family']) }}
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    vs_collection,
    vs_arm,
    outcome,
    method,
    shared_budget,
    n,
    n_x_runs,
    n_y_runs,
    x_right,
    y_right,
    both_right,
    x_only,
    y_only,
    both_wrong,
    net_gain,
    {{ ratio('net_gain', 'n') }} as delta,
    interval_low,
    interval_high,
    {{ function('newcombe_low') }}(both_right, x_only, y_only, both_wrong) as newcombe_low,
    {{ function('newcombe_high') }}(both_right, x_only, y_only, both_wrong) as newcombe_high,
    ci_low,
    ci_high,
    p,
    p_holm,
    holm_family,
    holm_family_size,
    power,
    caveat,
    is_simulated,
    x_cell_id,
    y_cell_id,
    contrast_order,
    p_holm < {{ significance_level() }} as is_significant,
    n_units,
    holm_family_size as family_size,
    degrees_of_freedom,
    x_cell_id as cell_id,
    y_cell_id as vs_cell_id
from adjusted
order by contrast_order, outcome_order
