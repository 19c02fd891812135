with pairs as (
    select * from {{ ref('int_shared_budgets') }}
    where is_clustered
),

sides as (
    select distinct
        unnest([x_cell_id, y_cell_id]) as cell_id,
        shared_budget
    from pairs
),

problems as (
    select
        sides.cell_id,
        sides.shared_budget,
        runs.problem_uid,
        clusters.cluster_id,
        outcomes.outcome,
        {% set score = outcome_score('outcomes.outcome', 'runs', 'sides.shared_budget') %}
        count({{ score }}) as n_runs,
        avg({{ score }}) as mean
    from sides
    inner join {{ ref('trajectories') }} as runs on sides.cell_id = runs.cell_id
    left join {{ ref('int_problem_clusters') }} as clusters
        on runs.benchmark_id = clusters.benchmark_id and runs.problem_uid = clusters.problem_uid
    cross join {{ ref('contrast_outcomes') }} as outcomes
    group by all
    having n_runs > 0
),

shared as not materialized (
    select
        pairs.x_cell_id,
        pairs.y_cell_id,
        x.outcome,
        x.cluster_id,
        x.n_runs as n_x_runs,
        y.n_runs as n_y_runs,
        round(x.mean, 12) as x,
        round(y.mean, 12) as y,
        round(y.mean - x.mean, 12) as gain
    from pairs
    inner join problems as x
        on pairs.x_cell_id = x.cell_id and pairs.shared_budget is not distinct from x.shared_budget
    inner join problems as y
        on
            pairs.y_cell_id = y.cell_id
            and pairs.shared_budget is not distinct from y.shared_budget
            and x.problem_uid = y.problem_uid
            and x.outcome = y.outcome
    where pairs.is_contrast or x.outcome = 'final'
),

sums as (
    {{ paired_sums('shared', ['x_cell_id', 'y_cell_id', 'outcome'], 'gain') }}
)

-- Shares of runs are kept to 12 decimals, so that gains and losses that cancel give exactly 0.
select
    * replace (
        round(x_total, 12) as x_total,
        round(y_total, 12) as y_total,
        round(total, 12) as total,
        round(total, 12) / n as mean
    )
from sums
