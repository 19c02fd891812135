with voters as (
    select
        cell_id,
        benchmark_id,
        actor_model,
        source,
        max(k) as most_answers,
        sum(n - n_short) / max(n) as mean_answers
    from {{ ref('vote_baselines') }}
    group by cell_id, benchmark_id, actor_model, source
),

runs as (
    select
        runs.trajectory_id,
        runs.cell_id,
        runs.actor_calls
    from {{ ref('trajectories') }} as runs
    semi join voters using (benchmark_id, actor_model)
    where runs.graded
),

turns as (
    {% for table in ['messages', 'agent_answers'] %}
        select
            trajectory_id,
            count(*) as n_turns,
            min(logged.agent) != max(logged.agent) as has_several_agents
        from {{ ref(table) }} as logged
        semi join runs using (trajectory_id)
        where logged.agent is not null
        group by trajectory_id
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- A debate that is graded at an earlier round is charged only for its answers up to there.
cut_short as (
    select
        answers.trajectory_id,
        count(*) filter (where answers.round <= panels.endpoint) as n_calls
    from {{ ref('agent_answers') }} as answers
    inner join {{ ref('int_staged_panels') }} as panels
        on answers.trajectory_id = panels.trajectory_id
    where panels.grades_run and panels.endpoint < panels.n_rounds
    group by answers.trajectory_id
),

spending as (
    select
        runs.cell_id,
        coalesce(min(cut_short.n_calls), runs.actor_calls, max(turns.n_turns)) as n_calls,
        bool_or(turns.has_several_agents) as has_several_agents
    from runs
    left join cut_short on runs.trajectory_id = cut_short.trajectory_id
    left join turns on runs.trajectory_id = turns.trajectory_id
    group by runs.cell_id, runs.trajectory_id, runs.actor_calls
),

-- Where no agent is named, only its calls show that a cell is a team.
cells as (
    select
        cells.cell_id,
        cells.collection,
        cells.benchmark_id,
        cells.actor_model,
        cells.cell_order,
        avg(spending.n_calls) as mean_calls,
        coalesce(bool_or(spending.has_several_agents), avg(spending.n_calls) >= 2, false) as is_team
    from {{ ref('int_cells') }} as cells
    inner join spending on cells.cell_id = spending.cell_id
    group by all
),

overlaps_of_cells as (
    select distinct
        teams.cell_id,
        votes.cell_id as vote_cell_id
    from cells as teams
    inner join {{ ref('int_runs') }} as logged on teams.cell_id = logged.cell_id
    inner join (
        {{ ref('int_vote_accuracies') }} as votes
        inner join voters on votes.cell_id = voters.cell_id
    )
        on
            logged.benchmark_id = voters.benchmark_id
            and logged.actor_model = voters.actor_model
            and logged.problem_uid = votes.problem_uid
    where teams.is_team and teams.mean_calls >= 1 and votes.k = 1
)

select
    teams.cell_id,
    voters.cell_id as vote_cell_id,
    teams.mean_calls as team_calls,
    least(cast(floor(teams.mean_calls) as bigint), voters.most_answers) as k,
    case when voters.source = 'repeats' then others.mean_calls end as calls_per_answer
from overlaps_of_cells as pairs
inner join cells as teams on pairs.cell_id = teams.cell_id
inner join cells as others on pairs.vote_cell_id = others.cell_id
inner join voters on pairs.vote_cell_id = voters.cell_id
-- A vote among whole runs of a team is no plain vote.
where voters.source = 'round_0' or not others.is_team
qualify
    row_number() over (
        partition by teams.cell_id
        order by
            voters.mean_answers desc,
            others.cell_id != teams.cell_id asc,
            others.collection != teams.collection asc,
            others.cell_order asc
    ) = 1
