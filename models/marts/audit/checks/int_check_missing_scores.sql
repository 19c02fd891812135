with pairs as (
    select * from {{ ref('int_pair_missing_scores') }}
),

one_sided as (
    select pairs.* from pairs
    left join {{ ref('int_pair_attrition') }} as lost using (x_cell_id, y_cell_id)
    where
        pairs.is_one_sided
        -- Runs that were never graded have no score either, and `one_sided_attrition` says so.
        and (
            lost.is_one_sided is not true
            or abs(pairs.y_n_missing - pairs.x_n_missing - lost.y_n_lost + lost.x_n_lost)
            >= {{ setting('attrition_gap_runs', 'bigint') }}
        )
    -- Of the scores that one side lacks, the first in rank stands for all.
    qualify pairs.measure_order = min(pairs.measure_order) over (
        partition by pairs.x_cell_id, pairs.y_cell_id, pairs.affected_cell_id
    )
),

cause_counts as (
    select
        cell_id,
        attrition_cause as cause,
        count(*) as n_runs
    from {{ ref('trajectories') }}
    where attrition_cause is not null
    group by cell_id, attrition_cause
),

causes as (
    select
        cell_id,
        string_agg(
            {{ quoted('cause', '') }} || ' (' || n_runs || ')', ', ' order by n_runs desc, cause asc
        ) as listed
    from cause_counts
    group by cell_id
),

ranged as (
    select distinct
        unnest([x_cell_id, y_cell_id]) as cell_id,
        measure,
        range_low,
        range_high
    from one_sided
    where range_high > range_low
),

-- Each problem's mean as a share of the range, with its missing scores at either end.
extremes as (
    select
        ranged.cell_id,
        ranged.measure,
        runs.problem_uid,
        coalesce(min(
            (means.mean - ranged.range_low) / (ranged.range_high - ranged.range_low)
            * means.n_measured
        ), 0) / count(*) as lowest,
        lowest + 1 - coalesce(min(means.n_measured), 0) / count(*) as highest
    from ranged
    inner join {{ ref('trajectories') }} as runs on ranged.cell_id = runs.cell_id
    left join {{ ref('problem_measures') }} as means
        on
            ranged.cell_id = means.cell_id
            and ranged.measure = means.measure
            and runs.problem_uid = means.problem_uid
    group by ranged.cell_id, ranged.measure, runs.problem_uid
),

bounds as (
    select
        one_sided.x_cell_id,
        one_sided.y_cell_id,
        one_sided.measure,
        min(one_sided.range_high - one_sided.range_low) as width,
        {{ fine_sum('y.lowest - x.highest') }} / count(*) * width as lowest_delta,
        {{ fine_sum('y.highest - x.lowest') }} / count(*) * width as highest_delta
    from one_sided
    inner join extremes as x on one_sided.x_cell_id = x.cell_id and one_sided.measure = x.measure
    inner join extremes as y
        on
            one_sided.y_cell_id = y.cell_id
            and x.measure = y.measure
            and x.problem_uid = y.problem_uid
    group by one_sided.x_cell_id, one_sided.y_cell_id, one_sided.measure
),

described as (
    select
        one_sided.*,
        bounds.lowest_delta,
        bounds.highest_delta,
        causes.listed
    from one_sided
    left join bounds using (x_cell_id, y_cell_id, measure)
    left join causes on one_sided.affected_cell_id = causes.cell_id
),

even_pairs as (
    select distinct {{ pair_scope('pairs') }}
    from pairs
    anti join one_sided using (x_cell_id, y_cell_id)
)

{{ check(
    'described', about='pair',
    severity=severity('abs(gap)', 'x_n_runs'),
    cause='affected_cell_id',
    summary="The score {measure} is missing from {x_n_missing of x_n_runs} runs of {x_name} and
        {y_n_missing of y_n_runs} of {y_name} (Fisher p = {p:p}), which its means leave out.",
    detail=[
        ('lowest_delta is not null', "With them, {y_name} less {x_name} could be anything from
            {lowest_delta:signed} to {highest_delta:signed} (worst and best cases)."),
        ('listed is not null', "Why runs of {affected_name:side} were not graded: {listed}."),
    ],
    advice=[
        "Score those runs, or report the gap.",
        ('lowest_delta is null', "Declare its range to get the worst and best cases."),
    ],
    needs="scores in two arms",
) }}

union all by name

{{ check(
    'even_pairs', about='pair',
    warn='false',
    passed="neither side lacks a score much more often, beyond its ungraded runs",
) }}
