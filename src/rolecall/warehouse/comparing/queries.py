"""What a comparison asks of the marts, for all of its benchmarks at once.

Each query reads the temporary table `compared`, which has a row for each benchmark: its
`x_cell_id`, its `y_cell_id` and the `measure` that decides. Each result has `benchmark_id`.
"""

_IS_OF_A_SIDE = "cell_id in (select unnest([x_cell_id, y_cell_id]) from compared)"
_IS_OF_A_PAIR = f"x_{_IS_OF_A_SIDE} and y_{_IS_OF_A_SIDE}"

# Every measure of each pair. The deciding ones are one family, whatever their names.
COMPARISONS = f"""
    with stored as (from main.comparisons where {_IS_OF_A_PAIR}),
    family as (
        select
            pairs.measure = compared.measure as decides,
            pairs.* replace (if(decides, '', pairs.measure) as holm_family),
            verdict as stored_verdict,
            p_holm as stored_p_holm,
            family_size as stored_family_size
        from both_ways('stored') as pairs
        inner join compared using (x_cell_id, y_cell_id)
    )
    -- An older warehouse's function knows the family's size only by its longer name.
    select * replace (holm_family_size as family_size)
    from with_verdicts('family') order by measure_order
"""

# The pairs that have trusted grades, in the same family. The zeros are only for `both_ways`.
CORRECTED = f"""
    with stored as (
        select *, 0 as x_mean, 0 as y_mean, 0 as x_only, 0 as y_only,
            0 as n_x_problems, 0 as n_y_problems, 0 as n_x_runs, 0 as n_y_runs
        from main.corrected_comparisons
        where x_cell_id in (select cell_id from main.trusted_grades)
            or y_cell_id in (select cell_id from main.trusted_grades)
    ),
    family as (
        select own.* exclude (judge_delta, judge_verdict, changes_verdict),
            judged.delta as judge_delta, judged.verdict as judge_verdict, decides, holm_family
        from both_ways('stored') as own
        inner join ({COMPARISONS}) as judged using (x_cell_id, y_cell_id, measure)
    ),
    decided as (from with_verdicts('family'))
    select * replace (if(delta is null, null, verdict) as verdict) from against_judge('decided')
"""

SAMPLE_SIZES = f"""
    select benchmark_id, repeats, n_needed
    from main.sample_sizes semi join compared using (benchmark_id, measure)
    where {_IS_OF_A_PAIR} order by repeats
"""

SLICES = f"""
    with stored as (
        select slices.*, summary.p_slices_differ, summary.slices_differ
        from main.slice_comparisons as slices
        inner join main.slice_summary as summary using (x_cell_id, y_cell_id, measure, slice_name)
        where {_IS_OF_A_PAIR}
    )
    from both_ways('stored') semi join compared using (x_cell_id, y_cell_id, measure)
    order by slice_name, slice_value
"""

# Why a pair has no comparison: an id of each side, and whether they have any in common.
PROBLEM_IDS = """
    select
        compared.benchmark_id,
        min(problem_uid) filter (cell_id = x_cell_id) as x_id,
        min(problem_uid) filter (cell_id = y_cell_id) as y_id,
        count(distinct problem_uid) < count(*) as overlap
    from compared inner join main.problem_measures using (benchmark_id, measure)
    where cell_id in (x_cell_id, y_cell_id) group by all
"""

# For the two queries that follow.
STORE_SHARED_PROBLEMS = """
    create or replace temp table shared as
    with ungraded as (
        select cell_id, problem_uid, 'pass' as measure, count(*) as n_ungraded
        from main.trajectories where attrition group by all
    ),
    sides as (
        from main.problem_measures
        semi join compared using (benchmark_id, measure)
        left join ungraded using (cell_id, problem_uid, measure)
    )
    select
        compared.benchmark_id, x_cell_id, compared.measure, x.problem_uid,
        x.mean as x_mean, y.mean as y_mean, x.n_measured as n_x_runs, y.n_measured as n_y_runs,
        coalesce(x.n_ungraded, 0) as n_x_ungraded, coalesce(y.n_ungraded, 0) as n_y_ungraded
    from compared
    inner join sides as x on x_cell_id = x.cell_id
    inner join sides as y on y_cell_id = y.cell_id and x.problem_uid = y.problem_uid
"""

RUN_COUNTS = f"""
    with passless as (
        select benchmark_id, count(distinct problem_uid) as n from main.trajectories
        semi join (from compared where measure = 'pass') using (benchmark_id)
        anti join shared using (benchmark_id, problem_uid)
        where is_score_only and {_IS_OF_A_SIDE} group by benchmark_id
    )
    select
        benchmark_id,
        round(sum(x_mean * n_x_runs) filter (measure = 'pass'))::bigint as n_x_passes,
        round(sum(y_mean * n_y_runs) filter (measure = 'pass'))::bigint as n_y_passes,
        count(*) - histogram(n_x_runs)[max(n_x_runs)] as n_x_short,
        count(*) - histogram(n_y_runs)[max(n_y_runs)] as n_y_short,
        bool_and(n_x_runs = n_y_runs) as have_same_repeats,
        count(*) filter (x_mean < y_mean and n_x_ungraded > 0) as n_x_lost_ungraded,
        count(*) filter (y_mean < x_mean and n_y_ungraded > 0) as n_y_lost_ungraded,
        coalesce(max(passless.n), 0) as n_score_only
    from shared left join passless using (benchmark_id) group by benchmark_id
"""

# Largest gap first, and among equal gaps Y's losses, which are what a reader looks for.
# The limit is on each direction of each benchmark.
DISAGREEMENTS = """
    with kept as (
        select
            *,
            (y_mean < x_mean) = list_contains($lower_is_better, benchmark_id) as y_did_better,
            round(abs(y_mean - x_mean), 9) as gap
        from shared
        -- Means of repeats that differ by less are equal.
        where abs(y_mean - x_mean) > 1e-12 * greatest(abs(x_mean), abs(y_mean))
        qualify row_number() over (
            partition by benchmark_id, y_did_better
            order by gap desc, length(problem_uid), problem_uid
        ) <= coalesce($limit, 1e18)
    ),
    labels as (
        select cell_id as x_cell_id, problem_uid, list(distinct [name, value]) as slices
        from (select x_cell_id as cell_id, problem_uid from kept)
        inner join main.trajectories using (cell_id, problem_uid)
        inner join main.run_labels using (trajectory_id)
        where kind = 'slice'
        group by all
    )
    from kept left join labels using (x_cell_id, problem_uid)
    order by gap desc, y_did_better, length(problem_uid), problem_uid
"""

# The rest have `cell_id` in place of `benchmark_id`.
SETTINGS = f"""
    with runs as (from main.trajectories where {_IS_OF_A_SIDE}),
    settings as (
        select distinct cell_id, name, value
        from main.run_labels inner join runs using (trajectory_id) where kind != 'slice'
    )
    select cell_id, name, list(value order by value) as logged from settings group by all
    union all
    select cell_id, 'verdicts allowed', [max(verdict_budget)::varchar] from runs
    group by cell_id having count(verdict_budget) > 0
    order by name
"""
MESSAGES = f"""
    select cell_id, agent, n_turns from main.agent_summary
    where {_IS_OF_A_SIDE} and party = 'team' and n_turns > 0 order by agent
"""
CHANGES = f"""
    select cell_id, n_initially_right, n_initially_wrong, n_corrections, n_collapses
    from main.debate_ledger where {_IS_OF_A_SIDE} and endpoint_round is distinct from 0 order by all
"""
VOTES = f"""
    select cell_id, team_calls, k, n, n_short, team_mean, vote_mean, verdict, caveat
    from main.vote_comparisons where {_IS_OF_A_SIDE} and verdict is not null order by all
"""
