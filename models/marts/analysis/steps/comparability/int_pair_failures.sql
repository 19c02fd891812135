with causes as (
    select
        *,
        'failure' as cause,
        x_n_failed as x_n_affected,
        y_n_failed as y_n_affected,
        y_merit - x_merit_without_failures as worst_gain,
        y_merit_without_failures - x_merit as best_gain
    from {{ ref('int_shared_problems') }}
    where x_n_failed + y_n_failed > 0
    union all
    select
        *,
        'retry' as cause,
        x_n_retried as x_n_affected,
        y_n_retried as y_n_affected,
        y_merit_without_retries - x_merit as worst_gain,
        y_merit - x_merit_without_retries as best_gain
    from {{ ref('int_shared_problems') }}
    where
        x_n_retried + y_n_retried > 0
        -- A format that logs one side's retries would log the other's.
        and (has_one_format or least(x_n_showing_retries, y_n_showing_retries) > 0)
),

tested as (
    select
        causes.*,
        measures.measure,
        losses.do_cells_differ,
        losses.n_pairs,
        -- Back in the measure's own units. Null without a range, or if a problem lacks the measure.
        case
            when least(causes.x_n_with_merit, causes.y_n_with_merit) = causes.n_problems
                then
                    (measures.range_high - measures.range_low)
                    * case when measures.lower_is_better then -1 else 1 end
        end as unit,
        {{ sides_differ_p('n_affected') }} as p
    from causes
    inner join {{ ref('int_benchmark_losses') }} as losses
        on causes.benchmark_id = losses.benchmark_id and causes.cause = losses.cause
    left join {{ ref('int_measures') }} as measures
        on causes.benchmark_id = measures.benchmark_id and measures.is_primary
)

select
    {{ pair_scope('tested') }},
    tested.x_cell_id,
    tested.y_cell_id,
    tested.x_name,
    tested.y_name,
    tested.cause,
    tested.n_problems,
    tested.x_n_runs,
    tested.x_n_affected,
    tested.y_n_runs,
    tested.y_n_affected,
    tested.p,
    tested.measure,
    (tested.y_merit - tested.x_merit) * tested.unit as delta_as_scored,
    tested.worst_gain * tested.unit as delta_worst_case,
    tested.best_gain * tested.unit as delta_best_case,
    {{ gap_between_sides('n_affected') }} as gap,
    case when gap > 0 then tested.y_cell_id else tested.x_cell_id end as affected_cell_id,
    case when gap > 0 then tested.y_name else tested.x_name end as affected_name,
    case when gap > 0 then tested.y_failures else tested.x_failures end as failures,
    {{ falls_on_one_side('n_affected') }} as is_one_sided
from tested
