with pairs as (
    select
        passes.*,
        measures.measure as score
    from {{ ref('comparisons') }} as passes
    inner join {{ ref('int_measures') }} as measures on passes.benchmark_id = measures.benchmark_id
    where
        passes.measure = 'pass'
        and measures.decides_pass
        -- Trying every mark on every pair would be slow in a large field.
        and (
            passes.is_with_baseline
            or passes.are_neighbours
            or passes.holm_family_size <= 100
        )
),

shared as (
    select
        pairs.pair_order,
        pairs.score,
        x.problem_uid,
        count(*) over (partition by pairs.pair_order, pairs.score) as n_scored,
        unnest([x.cell_id, y.cell_id]) as cell_id,
        unnest([-1 / x.n_measured, 1 / y.n_measured]) as weight
    from pairs
    inner join {{ ref('problem_measures') }} as x
        on pairs.x_cell_id = x.cell_id and pairs.score = x.measure
    inner join {{ ref('problem_measures') }} as y
        on pairs.y_cell_id = y.cell_id and x.measure = y.measure and x.problem_uid = y.problem_uid
    where pairs.p < {{ setting('audit_alpha') }}
),

-- As the mark falls, each run that comes to pass changes its problem's gain by its weight.
changes as (
    select
        shared.pair_order,
        shared.score,
        shared.n_scored,
        runs.value as mark,
        {{ fine_sum('shared.weight') }} as change,
        sum(change) over (
            partition by shared.pair_order, shared.score, shared.problem_uid order by mark desc
        ) as gain
    from shared
    inner join {{ ref('int_run_measures') }} as runs
        on
            shared.cell_id = runs.cell_id
            and shared.score = runs.measure
            and shared.problem_uid = runs.problem_uid
    group by shared.pair_order, shared.score, shared.n_scored, shared.problem_uid, mark
),

marks as (
    select
        pair_order,
        score,
        mark,
        n_scored,
        round(sum(sum(change)) over falling, 6) as net_gain,
        -- The sum of the squared gains. Without repeats, it counts the problems that differ.
        abs(sum(sum(change * (2 * gain - change))) over falling) as n_discordant
    from changes
    group by pair_order, score, n_scored, mark
    window falling as (partition by pair_order, score order by mark desc)
),

-- Marks at which the difference matters, and is significant by McNemar's approximate test.
reversed as (
    select
        pair_order,
        score,
        max(net_gain / n_scored) as highest,
        min(net_gain / n_scored) as lowest,
        arg_max(mark, (net_gain, mark)) as highest_mark,
        arg_min(mark, (net_gain, mark)) as lowest_mark
    from marks
    where
        abs(net_gain) - 1 > {{ normal_975() }} * sqrt(n_discordant)
        and abs(net_gain) / n_scored >= {{ setting('smallest_effect') }}
    group by pair_order, score
    having highest > 0 and lowest < 0
),

named as (
    select
        pairs.*,
        reversed.* exclude (pair_order, score),  -- noqa: RF02
        names.x_name,
        names.y_name
    from pairs
    left join reversed using (pair_order, score)
    inner join {{ ref('int_shared_problems') }} as names using (x_cell_id, y_cell_id)
)

{{ check(
    'named', about='pair',
    warn='highest is not null',
    severity=severity('least(highest, -lowest)', 'n'),
    cause='score',
    summary="The pass mark decides who wins.",
    detail="In the share of runs whose {score} is at least {lowest_mark:exact}, {y_name} less
        {x_name} is {lowest:points} points; at least {highest_mark:exact}, it is
        {highest:points}.",
    advice="Report the score itself, from `comparisons`.",
    passed="no other pass mark turns a significant difference round",
    needs="a score that a threshold turns into pass or fail, in two arms",
) }}
