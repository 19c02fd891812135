with counts as (
    select
        cell_id,
        count(*) as n,
        count(*) filter (where judged) as n_judged,
        count(*) filter (where graded) as n_graded,
        count(*) filter (where attrition) as n_ungraded,
        count(first_pass_correct) as n_with_first_pass,
        {{ total('first_pass_correct') }} as n_first_pass_right,
        {{ count_true('first_pass_wrong') }} as n_first_pass_wrong,
        {{ total('cast(first_pass_wrong as bigint) * final_correct_prereg') }} as n_recovered,
        {{ total('final_correct_prereg') }} as n_correct,
        count(final_correct_prereg) as n_with_outcome,
        count(failed_hard) as n_with_failure_log,
        {{ count_true('failed_hard') }} as n_hard_failure,
        {{ count_true('exhausted') }} as n_exhausted
    from {{ ref('trajectories') }}
    group by cell_id
),

rates as (
    select
        cells.collection,
        cells.benchmark_id,
        cells.actor_model,
        cells.arm,
        cells.cell_id,
        cells.cell_order,
        cells.arm_label,
        cells.is_simulated,
        counts.n,
        cells.n_problems,
        cells.has_repeats,
        case when cells.is_clustered then 'clustered' else 'wilson' end as interval_method,
        counts.n_judged,
        counts.n_graded,
        counts.n_with_first_pass,
        counts.n_first_pass_right,
        {{ rate_with_clustered_interval(
            'first_pass_accuracy', 'counts.n_first_pass_right', 'counts.n_with_first_pass'
        ) }},
        counts.n_first_pass_wrong,
        counts.n_recovered,
        {{ rate_with_clustered_interval(
            'recovery_rate', 'counts.n_recovered', 'counts.n_first_pass_wrong'
        ) }},
        counts.n_correct,
        {{ rate_with_clustered_interval(
            'final_accuracy', 'counts.n_correct', 'counts.n_with_outcome'
        ) }},
        counts.n_ungraded,
        {{ rate_with_clustered_interval('attrition_rate', 'counts.n_ungraded', 'counts.n') }},
        counts.n_with_failure_log,
        counts.n_hard_failure,
        counts.n_exhausted,
        {{ rate_with_clustered_interval(
            'exhaustion_rate', 'counts.n_exhausted', 'counts.n_with_failure_log'
        ) }},
        counts.n_with_outcome,
        cells.is_clustered
    from {{ ref('int_cells') }} as cells
    left join counts on cells.cell_id = counts.cell_id
    {% for name in [
        'first_pass_accuracy', 'recovery_rate', 'final_accuracy', 'attrition_rate', 'exhaustion_rate'
    ] %}
        left join {{ ref('int_clustered_rates') }} as clustered_{{ name }}
            on
                cells.cell_id = clustered_{{ name }}.cell_id
                and clustered_{{ name }}.rate_name = '{{ name }}'
    {% endfor %}
)

select
    *,
    round(first_pass_accuracy * n_with_first_pass, 9) as weighted_first_pass_right,
    round(final_accuracy * n_with_outcome, 9) as weighted_correct
from rates
order by cell_order
