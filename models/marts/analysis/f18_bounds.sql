with counts as (
    select
        cell_id,
        {{ count_true('first_pass_wrong') }} as n_first_pass_wrong,
        {{ total(if_wrong('final_correct_prereg')) }} as n_recovered,
        count({{ if_wrong('f18_mismatch') }}) as n_wrong_with_answers,
        {{ count_true(if_wrong('f18_mismatch')) }} as n_f18_mismatch,
        count({{ if_wrong('f18_under_credited') }}) as n_wrong_with_gold,
        -- A count over only the runs that have gold would be too low, and look complete.
        case
            when
                count({{ if_wrong('f18_under_credited') }})
                = count(*) filter (where first_pass_wrong)
                then {{ count_true(if_wrong('f18_under_credited')) }}
        end as n_f18_under_credited,
        {{ count_true(if_wrong('f18_mismatch or final_correct_prereg = 1')) }}
            as n_possibly_recovered
    from {{ ref('trajectories') }}
    group by cell_id
)

select
    cells.collection,
    cells.benchmark_id,
    cells.actor_model,
    cells.arm,
    cells.cell_id,
    counts.n_first_pass_wrong,
    counts.n_wrong_with_answers,
    counts.n_f18_mismatch,
    {{ rate_with_interval(
        'f18_mismatch_rate', 'counts.n_f18_mismatch', 'counts.n_wrong_with_answers',
        'cells.is_clustered'
    ) }},
    counts.n_wrong_with_gold,
    counts.n_f18_under_credited,
    counts.n_recovered,
    {{ ratio('counts.n_recovered', 'counts.n_first_pass_wrong') }} as recovery_as_scored,
    {{ ratio('counts.n_recovered + counts.n_f18_under_credited', 'counts.n_first_pass_wrong') }}
        as recovery_if_rescored,
    case
        when counts.n_wrong_with_answers = counts.n_first_pass_wrong
            then {{ ratio('counts.n_possibly_recovered', 'counts.n_first_pass_wrong') }}
    end as recovery_at_most
from {{ ref('int_cells') }} as cells
left join counts on cells.cell_id = counts.cell_id
order by cells.cell_order
