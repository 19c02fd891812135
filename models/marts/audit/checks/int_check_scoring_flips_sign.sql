with graded as (
    select
        pairs.x_cell_id,
        pairs.y_cell_id,
        count(y.graded_score - x.graded_score) as n_graded,
        {{ settled(fine_sum('y.graded_score - x.graded_score'), 1) }}
        / count(y.graded_score - x.graded_score) as graded_delta
    from {{ ref('int_pair_attrition') }} as pairs
    inner join {{ ref('int_cell_problems') }} as x on pairs.x_cell_id = x.cell_id
    inner join {{ ref('int_cell_problems') }} as y
        on pairs.y_cell_id = y.cell_id and x.problem_uid = y.problem_uid
    where pairs.x_n_lost + pairs.y_n_lost > 0
    group by pairs.x_cell_id, pairs.y_cell_id
),

contrasts as (
    select
        pairs.*,
        coalesce(graded.n_graded, pairs.n_problems) as n_graded,
        case when graded.n_graded is null then pairs.delta else graded.graded_delta end
            as delta_as_graded,
        -- The margin keeps a zero with rounding error from having a sign.
        pairs.delta * delta_as_graded < -1e-14 as flips,
        -- A difference near zero changes its sign with any few runs.
        pairs.is_one_sided or (
            pairs.do_cells_differ
            and abs(pairs.delta - delta_as_graded) >= 2 * {{ setting('smallest_effect') }}
        ) as is_beyond_chance
    from {{ ref('int_pair_attrition') }} as pairs
    left join graded on pairs.x_cell_id = graded.x_cell_id and pairs.y_cell_id = graded.y_cell_id
)

{{ check(
    'contrasts', about='pair',
    warn='case when flips then is_beyond_chance else flips end',
    severity=severity('abs(delta - delta_as_graded)', 'n_problems'),
    cause='affected_cell_id',
    summary="{y_name} less {x_name} is {delta:points} points over all {n_problems:count} problems,
        and {delta_as_graded:points} over the {n_graded:count} graded.",
    detail=[
        ('warns', "Which arm looks better depends on how ungraded runs are scored."),
        ('flips and not warns', "Runs lost by chance can turn so small a difference round."),
    ],
    advice="Quote the first, which drops no run, and disclose the second.",
    passed="dropping ungraded runs turns no difference round, beyond chance", itemise='is_itemised',
    needs="two arms graded on the same problems",
) }}
