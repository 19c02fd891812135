-- The mean of a vote over all subsets of k answers, found by counting the subsets instead of
-- listing them. A contest is a right answer's votes against the votes of each rival answer.
with recursive problems as (
    select
        cell_id,
        problem_uid,
        {{ total('n_votes') }} as n_answers,
        list_sort(list(n_votes) filter (where is_parsed)) as tally
    from {{ ref('int_independent_answers') }}
    group by cell_id, problem_uid
),

right_answers as (
    select
        problems.*,
        answers.n_votes,
        answers.share_right,
        dense_rank() over (order by problems.n_answers, answers.n_votes, problems.tally) as contest
    from problems
    inner join {{ ref('int_independent_answers') }} as answers using (cell_id, problem_uid)
    where answers.share_right > 0
),

contests as (
    select distinct
        contest,
        n_answers,
        n_votes,
        list_slice(tally, 1, list_position(tally, n_votes) - 1)
        || list_slice(tally, list_position(tally, n_votes) + 1, len(tally)) as rivals
    from right_answers
),

-- With `n_own` of its votes in the subset, the right answer fears only rivals with as many.
starts as (
    select
        *,
        list_filter(rivals, lambda n_rival: n_rival >= n_own) as threats,
        cast(n_answers - n_votes - coalesce(list_sum(threats), 0) as bigint) as n_harmless
    from (
        select
            *,
            unnest(generate_series(1, n_votes)) as n_own
        from contests
    ) as own_draws
),

-- The ways to draw from one threat after another, none of which may get ahead.
draws as (
    select
        contest,
        n_own,
        threats,
        n_own as n_drawn,
        cast(1 as bigint) as n_tied,
        {{ choose('n_votes', 'n_own') }} as n_ways
    from starts
    union all
    select
        contest,
        n_own,
        threats[2:] as threats_left,
        n_drawn + n_taken as n_now_drawn,
        n_tied + cast(n_taken = n_own as bigint) as n_now_tied,
        {{ sorted_sum('n_ways * ' ~ choose('threats[1]', 'n_taken')) }} as n_ways
    from (
        select
            *,
            unnest(generate_series(0, n_own)) as n_taken
        from draws
        where len(threats) > 0
    ) as next_draws
    group by contest, n_own, threats_left, n_now_drawn, n_now_tied
),

wins as (
    select
        contest,
        n_own,
        n_drawn,
        {{ sorted_sum('n_ways / n_tied') }} as n_wins
    from draws
    where len(threats) = 0
    group by contest, n_own, n_drawn
),

chances as (
    select
        contest,
        n_drawn + n_extra as k,
        {{ fine_sum(
            'n_wins * ' ~ choose('n_harmless', 'n_extra')
            ~ ' / ' ~ choose('n_answers', 'n_drawn + n_extra')
        ) }} as chance
    from (
        select
            wins.*,
            starts.n_answers,
            starts.n_harmless,
            unnest(generate_series(0, starts.n_harmless)) as n_extra
        from wins
        inner join starts using (contest, n_own)
    ) as subsets
    group by contest, k
),

sizes as (
    select
        cell_id,
        problem_uid,
        n_answers,
        unnest(generate_series(1, most_answers)) as k
    from (
        select
            *,
            max(n_answers) over (partition by cell_id) as most_answers
        from problems
    ) as with_most
)

select
    sizes.cell_id,
    sizes.problem_uid,
    sizes.k,
    sizes.n_answers,
    round(coalesce({{ fine_sum('right_answers.share_right * chances.chance') }}, 0), 11)
        as accuracy
from sizes
left join right_answers
    on sizes.cell_id = right_answers.cell_id and sizes.problem_uid = right_answers.problem_uid
left join chances
    on right_answers.contest = chances.contest and least(sizes.k, sizes.n_answers) = chances.k
group by sizes.cell_id, sizes.problem_uid, sizes.k, sizes.n_answers
