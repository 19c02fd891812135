{% set discordant = 'counts.x_only, counts.y_only' %}
{% set table = 'counts.both_right, ' ~ discordant ~ ', counts.both_wrong' %}

with tested as (
    select
        contrasts.collection,
        contrasts.benchmark_id,
        contrasts.actor_model,
        contrasts.arm,
        contrasts.vs_collection,
        contrasts.vs_arm,
        contrasts.x_cell_id,
        contrasts.y_cell_id,
        contrasts.contrast_order,
        contrasts.is_simulated,
        outcomes.outcome_order,
        outcomes.caveat,
        counts.outcome,
        counts.n,
        counts.both_right,
        counts.x_only,
        counts.y_only,
        counts.both_wrong,
        counts.y_only - counts.x_only as net_gain,
        {{ function('newcombe_low') }}({{ table }}) as newcombe_low,
        {{ function('newcombe_high') }}({{ table }}) as newcombe_high,
        {{ function('paired_bootstrap_quantile') }}(counts.n, {{ discordant }}, 0.025) as ci_low,
        {{ function('paired_bootstrap_quantile') }}(counts.n, {{ discordant }}, 0.975) as ci_high,
        {{ function('mcnemar_p') }}({{ discordant }}) as p,
        {{ function('mcnemar_power') }}(counts.n, {{ discordant }}) as power,
        case
            when outcomes.in_holm_family
                then concat_ws(' / ', contrasts.benchmark_id, contrasts.actor_model, counts.outcome)
        end as holm_family
    from {{ ref('int_paired_counts') }} as counts
    inner join {{ ref('int_contrasts') }} as contrasts
        on counts.x_cell_id = contrasts.x_cell_id and counts.y_cell_id = contrasts.y_cell_id
    inner join {{ ref('contrast_outcomes') }} as outcomes on counts.outcome = outcomes.outcome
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
    n,
    both_right,
    x_only,
    y_only,
    both_wrong,
    net_gain,
    {{ ratio('net_gain', 'n') }} as delta,
    newcombe_low,
    newcombe_high,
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
    contrast_order
from adjusted
order by contrast_order, outcome_order
