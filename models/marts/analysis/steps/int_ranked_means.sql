{# A cell that lacks more than this share of its board's problems gets no rank. #}
{% set max_lacking = 0.1 %}

with cells as (
    select
        cell_id,
        benchmark_id,
        measure,
        n_problems,
        mean,
        sum(n_problems) over (partition by benchmark_id, measure) as n_results
    from {{ ref('measure_summary') }}
    where measure_kind != 'effort' and n_problems > 0
),

results as not materialized (
    select * from {{ ref('problem_measures') }}
),

-- A board's problems are those of the cells that hold most of its results. So neither several short
-- trial runs nor one cell that ran extra problems decides them.
problems as materialized (
    select
        cells.benchmark_id,
        cells.measure,
        results.problem_uid
    from results
    inner join cells on results.cell_id = cells.cell_id and results.measure = cells.measure
    group by cells.benchmark_id, cells.measure, results.problem_uid
    having 2 * sum(cells.n_problems) > min(cells.n_results)
),

held as (
    select
        results.cell_id,
        results.measure,
        count(*) as n_held
    from results
    inner join problems using (benchmark_id, measure, problem_uid)
    group by results.cell_id, results.measure
),

boards as (
    select
        benchmark_id,
        measure,
        count(*) as n_on_board
    from problems
    group by benchmark_id, measure
),

covered as (
    select
        cells.*,
        coalesce(boards.n_on_board, 0) as n_ranked_problems,
        coalesce(held.n_held, 0) as n_held,
        coalesce(held.n_held < greatest(cells.n_problems, boards.n_on_board), true)
            as has_other_problems
    from cells
    left join boards
        on cells.benchmark_id = boards.benchmark_id and cells.measure = boards.measure
    left join held on cells.cell_id = held.cell_id and cells.measure = held.measure
),

near_enough as (
    select * from covered
    where has_other_problems and n_ranked_problems - n_held <= {{ max_lacking }} * n_ranked_problems
),

usual as (
    select
        benchmark_id,
        measure,
        results.problem_uid,
        {{ sorted_sum('mean') }} / count(*) as mean
    from results
    semi join near_enough using (benchmark_id, measure)
    group by benchmark_id, measure, results.problem_uid
),

-- A problem that a cell lacks counts as the other cells' mean, which is low on a hard one.
filled as (
    select
        near_enough.cell_id,
        measure,
        {{ sorted_sum('coalesce(results.mean, usual.mean)') }} / count(*) as mean
    from near_enough
    inner join problems using (benchmark_id, measure)
    inner join usual using (benchmark_id, measure, problem_uid)
    left join results using (cell_id, measure, problem_uid)
    group by all
),

-- What a cell spent on problems that do not rank it must not place it on the cost frontier.
costs as (
    select
        covered.cell_id,
        covered.measure,
        {{ sorted_sum('results.mean') }} / count(*) as mean,
        {{ total('results.n_measured') }} as n_measured
    from covered
    inner join {{ ref('measure_summary') }} as priced
        on covered.cell_id = priced.cell_id and priced.measure = 'cost_usd'
    inner join problems
        on covered.benchmark_id = problems.benchmark_id and covered.measure = problems.measure
    inner join results
        on
            covered.cell_id = results.cell_id
            and problems.problem_uid = results.problem_uid
            and results.measure = 'cost_usd'
    where
        covered.n_held >= {{ 1 - max_lacking }} * covered.n_ranked_problems
        and (covered.has_other_problems or priced.n_problems > covered.n_ranked_problems)
    group by covered.cell_id, covered.measure
)

select
    covered.cell_id,
    covered.measure,
    covered.n_ranked_problems,
    covered.n_held,
    covered.has_other_problems,
    case when covered.has_other_problems then filled.mean else covered.mean end as ranked_mean,
    costs.mean as ranked_cost,
    costs.n_measured as n_ranked_priced
from covered
left join costs on covered.cell_id = costs.cell_id and covered.measure = costs.measure
left join filled on covered.cell_id = filled.cell_id and covered.measure = filled.measure
