{% set max_shifts, enough_mismatched_pairs = 5, 8000 %}

-- Windows sort whole rows, so the lists are joined only once the pairs are settled.
with openings as (
    select
        trajectory_id,
        max(message_index) filter (where role_kind = 'planning') as plan_index,
        max(message_index) filter (where role_kind = 'solving') as solution_index
    from {{ ref('int_opening_numbers') }}
    group by trajectory_id
    having
        max_by(n_numbers, message_index) filter (where role_kind = 'planning') > 0
        and max_by(n_numbers, message_index) filter (where role_kind = 'solving') > 0
),

-- Ordered by a hash, so that neighbours are unrelated and the order of lines does not matter.
runs as (
    select
        openings.*,
        runs.cell_id,
        row_number() over (order by runs.cell_id, runs.trajectory_id) as seat,
        rank() over (order by runs.cell_id) as first_seat,
        count(*) over (partition by runs.cell_id) as n_seats
    from {{ ref('int_runs') }} as runs
    inner join openings on runs.trajectory_id = openings.trajectory_id
),

-- Each plan meets its own solution, then those of the next runs. The mismatched pairs only estimate
-- a baseline, so a large cell stops shifting once it has enough of them.
meetings as (
    select
        runs.cell_id,
        runs.trajectory_id,
        runs.plan_index,
        shifts.shift = 0 as is_matched,
        runs.first_seat + (runs.seat - runs.first_seat + shifts.shift) % runs.n_seats as other_seat
    from runs
    cross join range({{ max_shifts + 1 }}) as shifts (shift)
    where
        shifts.shift < runs.n_seats
        and (shifts.shift - 1) * runs.n_seats < {{ enough_mismatched_pairs }}
),

-- Materialized, or the lists would be compared again at each use of `n_shared`.
pairs as materialized (
    select
        meetings.cell_id,
        meetings.is_matched,
        {{ count_shared_items('plans.numbers', 'solutions.numbers') }} as n_shared,
        len(plans.numbers) + len(solutions.numbers) as n_listed
    from meetings
    -- A left join keeps the optimizer from pairing every run with every other run first.
    left join runs on meetings.other_seat = runs.seat
    inner join {{ ref('int_message_scans') }} as plans
        on
            meetings.trajectory_id = plans.trajectory_id
            and meetings.plan_index = plans.message_index
    inner join {{ ref('int_message_scans') }} as solutions
        on
            runs.trajectory_id = solutions.trajectory_id
            and runs.solution_index = solutions.message_index
),

overlaps_by_pair as (
    select
        cell_id,
        is_matched,
        {{ ratio('n_shared', 'n_listed - n_shared') }} as jaccard
    from pairs
)

select
    cell_id,
    count(*) filter (where is_matched) as n_matched,
    {{ repeatable_sum('case when is_matched then jaccard end') }} as total_matched,
    count(*) filter (where not is_matched) as n_mismatched,
    {{ repeatable_sum('case when not is_matched then jaccard end') }} as total_mismatched
from overlaps_by_pair
group by cell_id
