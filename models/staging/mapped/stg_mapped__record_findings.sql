with records as not materialized (
    select * from {{ ref('stg_mapped__records') }}
    where unplaceable_reason is null
),

runs as (
    select
        trajectory_id,
        collection,
        benchmark_id,
        actor_model,
        arm,
        bool_or(maps_attempt) as maps_attempt,
        bool_or(maps_attempt and pass_ends_run) as is_cut_at_pass,
        bool_or(set_aside_reason = 'after_pass' and grade = 0) as fails_after_pass,
        max(case when is_last_attempt then attempt_index end) + 1
        > count(*) filter (where set_aside_reason is null) as has_gap
    from records
    where
        cell_id in (
            select others.cell_id from records as others
            where others.maps_attempt
        )
    group by trajectory_id, collection, benchmark_id, actor_model, arm
),

-- Nothing in a copy of a file marks its runs as the same, if its path numbers the repeat.
copies as (
    select
        records.collection,
        records.benchmark_id,
        records.actor_model,
        records.arm,
        count(distinct records.trajectory_id) - 1 as n_copies,
        min(records.source_file) || ' and ' || max(records.source_file) as files
    from records
    inner join {{ ref('stg_landing__files') }} as landed on records.source_file = landed.source_file
    where
        records.is_last_attempt
        and landed.sha256 in (
            select twins.sha256 from {{ ref('stg_landing__files') }} as twins
            -- A file of a single run may be the same in two repeats by chance.
            where twins.n_records > 1
            group by twins.sha256
            having count(*) > 1
        )
        and not records.maps_attempt
    group by
        records.collection, records.benchmark_id, records.actor_model, records.arm,
        records.problem_uid, landed.sha256, records.record_number
    having count(distinct records.trajectory_id) > 1
),

copied_cells as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        sum(n_copies) as n_copies,
        min(files) as files
    from copies
    group by collection, benchmark_id, actor_model, arm
),

repeats as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        problem_uid,
        logged_repeat,
        count(*) over (partition by cell_id, problem_uid) as n_of_problem,
        count(*) over (partition by cell_id, logged_repeat) as n_of_repeat
    from records
    where is_last_attempt and logged_repeat is not null
),

-- Each shard holds a part of the problems, and only those that pad the last batch recur.
sharded_cells as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        count(distinct logged_repeat) as n_repeats,
        count(distinct problem_uid) as n_problems,
        count(distinct case when n_of_problem > 1 then problem_uid end) as n_recurring
    from repeats
    group by collection, benchmark_id, actor_model, arm
    having
        n_recurring between 1 and n_problems / 2
        and max(n_of_repeat) between 2 and 0.75 * n_problems
),

numbering as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        min(attempt) as first_number,
        max(attempt) as last_number,
        count(distinct attempt) as n_numbers,
        min(min(attempt)) over (partition by collection, benchmark_id) as usual_first_number
    from records
    where attempt is not null
    group by collection, benchmark_id, actor_model, arm
),

counts as (
    select
        collection,
        benchmark_id,
        actor_model,
        arm,
        count(*) as n,
        bool_or(maps_attempt) as maps_attempt,
        bool_or(is_cut_at_pass) as is_cut_at_pass,
        count(*) filter (where fails_after_pass) as n_fails_after_pass,
        count(*) filter (where has_gap) as n_with_gap
    from runs
    group by collection, benchmark_id, actor_model, arm
),

cells as (
    select
        counts.*,
        numbering.last_number,
        numbering.usual_first_number,
        numbering.last_number - numbering.usual_first_number + 1 - numbering.n_numbers
            as n_absent_numbers
    from counts
    left join numbering using (collection, benchmark_id, actor_model, arm)
)

{{ check(
    'cells', about='cell', name='missing_attempts',
    where='maps_attempt and last_number is not null',
    warn='n_with_gap > 0 or n_absent_numbers > 0',
    summary="{n_with_gap} of {n} runs skip an attempt, and {n_absent_numbers} of the attempt numbers
        from {usual_first_number} to {last_number} occur in no record.",
    advice="First passes and budgets rest on that numbering: look for a lost file.",
) }}

union all by name

{{ check(
    'cells', about='cell', name='fail_after_pass', where='is_cut_at_pass',
    warn='n_fails_after_pass > 0',
    summary="{n_fails_after_pass} of {n} runs log a failed attempt after a pass.",
    advice="They count as passes. If the last attempt decides, remove `pass_ends_run`.",
) }}

union all by name

{{ check(
    'copied_cells', about='cell', name='copied_repeats',
    summary="{n_copies} runs count as repeats, but come from files that are the same, byte for byte,
        such as {files}.",
    detail="Copies raise pass^k and lower pass@k.",
    advice="Remove them, or waive this if separate runs did come out the same.",
) }}

union all by name

{{ check(
    'sharded_cells', about='cell', name='sharded_repeats',
    summary="Only {n_recurring} of {n_problems} problems recur among {n_repeats} repeats, none of
        which has them all, and those count more than once.",
    advice="If these are shards of one run, remove `repeat`.",
) }}
