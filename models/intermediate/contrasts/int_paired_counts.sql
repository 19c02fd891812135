with runs as (
    select
        cell_id,
        problem_uid,
        submissions,
        first_passing_verdict,
        final_correct_prereg as final_score,
        case when graded then final_correct_asgraded end as asgraded_score,
        first_pass_correct as first_pass_score,
        case when first_pass_wrong then final_correct_prereg end as recovery_score,
        case
            when first_pass_wrong then final_correct_prereg + cast(f18_under_credited as bigint)
        end as rescored_recovery_score,
        first_pass_wrong
    from {{ ref('trajectories') }}
),

pairs as (
    select
        contrasts.x_cell_id,
        contrasts.y_cell_id,
        {% for side in ['x', 'y'] %}
            case outcomes.outcome
                when 'final' then {{ side }}.final_score
                when 'asgraded' then {{ side }}.asgraded_score
                when 'first_pass' then {{ side }}.first_pass_score
                when 'recovery' then {{ side }}.recovery_score
                when 'rescored_recovery' then {{ side }}.rescored_recovery_score
                when 'matched_recovery' then {{ recovered_within(side, 'x.submissions') }}
            end as {{ side }}_score,
        {% endfor %}
        outcomes.outcome
    from {{ ref('int_contrasts') }} as contrasts
    inner join runs as x on contrasts.x_cell_id = x.cell_id
    inner join runs as y on contrasts.y_cell_id = y.cell_id and x.problem_uid = y.problem_uid
    cross join {{ ref('contrast_outcomes') }} as outcomes
    -- Repeats of a problem are not independent pairs.
    where not contrasts.has_repeats
)

select
    x_cell_id,
    y_cell_id,
    outcome,
    count(*) as n,
    {{ count_where('x_score = 1 and y_score = 1') }} as both_right,
    {{ count_where('x_score = 1 and y_score = 0') }} as x_only,
    {{ count_where('x_score = 0 and y_score = 1') }} as y_only,
    {{ count_where('x_score = 0 and y_score = 0') }} as both_wrong
from pairs
where x_score is not null and y_score is not null
group by x_cell_id, y_cell_id, outcome
