-- A run that crashed before its first answer is not in a vote of the team's own round 0.
with unheard as (
    select runs.trajectory_id
    from {{ ref('trajectories') }} as runs
    inner join {{ ref('int_vote_opponents') }} as met
        on runs.cell_id = met.cell_id and runs.cell_id = met.vote_cell_id
    where
        runs.attrition
        and runs.trajectory_id not in (
            select answers.trajectory_id from {{ ref('agent_answers') }} as answers
            where answers.round = 0 and answers.answer is not null
        )
),

teams as (
    select
        runs.cell_id,
        runs.benchmark_id,
        runs.problem_uid,
        count(unheard.trajectory_id) as n_unheard,
        count(*) - n_unheard as n_measured,
        -- A run of one round is a plain vote itself, so its ties are shared alike.
        avg(coalesce(
            if(votes.endpoint_round = 0, votes.tie_credit, null), runs.final_correct_prereg
        )) as mean_of_all,
        mean_of_all * (count(*) / nullif(n_measured, 0)) as mean,
        avg(coalesce(votes.tie_credit, runs.final_correct_prereg))
        * (count(*) / nullif(n_measured, 0)) as mean_with_ties_shared,
        count(votes.tie_credit) filter (where votes.endpoint_round > 0) as n_tied,
        count(*) over (partition by runs.cell_id) as n_team_problems,
        {{ fine_sum('mean_of_all', over='(partition by runs.cell_id)') }} / n_team_problems
            as on_all
    from {{ ref('trajectories') }} as runs
    left join unheard on runs.trajectory_id = unheard.trajectory_id
    left join {{ ref('int_vote_grades') }} as votes on runs.trajectory_id = votes.trajectory_id
    where
        runs.cell_id in (select met.cell_id from {{ ref('int_vote_opponents') }} as met)
        and runs.final_correct_prereg is not null
        and not {{ lacks_gold() }}
    group by runs.cell_id, runs.benchmark_id, runs.problem_uid
),

problems as not materialized (
    select
        opponents.cell_id,
        clusters.cluster_id,
        teams.n_team_problems,
        teams.on_all,
        teams.n_tied,
        teams.n_unheard,
        teams.mean_with_ties_shared,
        votes.accuracy as x,
        teams.mean as y,
        {{ settled_difference('x', 'y') }} as gain,
        votes.n_answers as n_x_runs,
        teams.n_measured as n_y_runs,
        votes.n_answers < opponents.k as is_short
    from {{ ref('int_vote_opponents') }} as opponents
    inner join {{ ref('int_vote_accuracies') }} as votes
        on opponents.vote_cell_id = votes.cell_id and opponents.k = votes.k
    inner join teams on opponents.cell_id = teams.cell_id and votes.problem_uid = teams.problem_uid
    left join {{ ref('int_problem_clusters') }} as clusters
        on teams.benchmark_id = clusters.benchmark_id and teams.problem_uid = clusters.problem_uid
    where teams.n_measured > 0
),

-- A vote's accuracy on a problem is a share, so the test is the one for passes with repeats.
sums as (
    select
        *,
        true as is_pass,
        true as is_clustered,
        1 as width
    from ({{ paired_sums('problems', ['cell_id'], gain='gain') }})
),

tests as (
    {{ paired_tests('sums') }}
),

shortages as (
    select
        cell_id,
        count(*) filter (where is_short) as n_short,
        {{ total('n_tied') }} as n_tied,
        {{ total('n_unheard') }} as n_unheard,
        {{ fine_sum('mean_with_ties_shared') }} / count(*) as with_ties_shared,
        max(n_team_problems) as n_team_problems,
        max(on_all) as on_all,
        max(n_team_problems) - count(*) as n_left_out
    from problems
    group by cell_id
),

tested as (  -- noqa: ST03
    select
        {{ cell_scope('cells') }},
        cells.cell_order,
        cells.benchmark_id as holm_family,
        opponents.*,
        voters.arm as vote_arm,
        shortages.n_short,
        shortages.n_tied,
        shortages.n_unheard,
        shortages.with_ties_shared,
        shortages.n_team_problems,
        shortages.on_all,
        shortages.n_left_out,
        {{ comparison_columns('tests', 'measures') }}
    from tests
    inner join {{ ref('int_vote_opponents') }} as opponents on tests.cell_id = opponents.cell_id
    inner join shortages on tests.cell_id = shortages.cell_id
    inner join {{ ref('int_cells') }} as cells on tests.cell_id = cells.cell_id
    inner join {{ ref('int_cells') }} as voters on opponents.vote_cell_id = voters.cell_id
    inner join {{ ref('int_measures') }} as measures on cells.benchmark_id = measures.benchmark_id
    where measures.measure = 'pass'
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    cell_id,
    vote_cell_id,
    vote_arm,
    team_calls,
    k,
    n,
    n_short,
    y_mean as team_mean,
    x_mean as vote_mean,
    delta,
    interval_low,
    interval_high,
    p,
    p_holm,
    family_size,
    smallest_effect,
    verdict,
    nullif(concat_ws(
        ' ',
        case
            when k < floor(team_calls)
                then {{ message("The vote had fewer calls: {k} against the team's
                    {team_calls:number}.") }}
        end,
        case
            when n_short > 0
                then {{ message("On {n_short of n} problems it had fewer than {k} answers.") }}
        end,
        case
            when n_left_out > 0
                then {{ message("{n_left_out of n_team_problems} problems of the team are left out,
                    as the vote has no graded answer to them. With them, the team scores
                    {on_all:percent}.") }}
            when n_unheard > 0
                then {{ message("Runs that gave no first answer are left out of both:
                    {n_unheard:count}. With them, the team scores {on_all:percent}.") }}
        end,
        case
            when n_tied > 0
                then {{ message("The tie rule decided {n_tied:count} of the team's runs. With ties
                    shared, as in the plain vote, it scores {with_ties_shared:percent}.") }}
        end,
        case
            when calls_per_answer >= 2
                then {{ message("Each of its answers took {calls_per_answer:number} calls.") }}
        end
    ), '') as caveat
from {{ function('with_verdicts') }}('tested')
order by cell_order
