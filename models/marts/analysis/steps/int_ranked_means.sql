{# A cell that lacks more than this share of its board's problems gets no rank. #}
{% set max_lacking = 0.1 %}

with cells as (
    select
        summary.cell_id,
        summary.benchmark_id,
        summary.measure,
        summary.n_problems,
        summary.mean,
        coalesce(nullif(measures.largest, 0), 1) as scale,
        sum(summary.n_problems) over (partition by summary.benchmark_id, summary.measure)
            as n_results
    from {{ ref('measure_summary') }} as summary
    inner join {{ ref('int_measures') }} as measures
        on summary.benchmark_id = measures.benchmark_id and summary.measure = measures.measure
    where summary.measure_kind != 'effort' and summary.n_problems > 0
),

results as not materialized (
    select
        cells.*,
        problems.problem_uid,
        problems.mean / cells.scale as result
    from {{ ref('problem_measures') }} as problems
    inner join cells on problems.cell_id = cells.cell_id and problems.measure = cells.measure
),

-- A board's problems are those of the cells that hold most of its results. So neither several short
-- trial runs nor one cell that ran extra problems decides them.
problems as materialized (
    select
        benchmark_id,
        measure,
        problem_uid,
        {{ fine_sum('result') }} / count(*) as usual
    from results
    group by benchmark_id, measure, problem_uid
    having 2 * sum(n_problems) > min(n_results)
),

boards as (
    select
        benchmark_id,
        measure,
        count(*) as n_ranked_problems,
        {{ fine_sum('usual') }} as usual_total
    from problems
    group by benchmark_id, measure
),

-- A problem that a cell lacks neither helps nor harms it: it counts as the other cells' mean.
leads as (
    select
        results.cell_id,
        results.measure,
        count(*) as n_held,
        {{ fine_sum('results.result - problems.usual') }} as lead_total
    from results
    inner join problems using (benchmark_id, measure, problem_uid)
    group by results.cell_id, results.measure
)

select
    cells.cell_id,
    cells.measure,
    coalesce(boards.n_ranked_problems, 0) as n_ranked_problems,
    coalesce(leads.n_held, 0) as n_held,
    coalesce(leads.n_held < greatest(cells.n_problems, boards.n_ranked_problems), true)
        as has_other_problems,
    case
        when not has_other_problems then cells.mean
        when boards.n_ranked_problems - leads.n_held <= {{ max_lacking }} * boards.n_ranked_problems
            then
                {{ settled('boards.usual_total + leads.lead_total', 1) }}
                / boards.n_ranked_problems * cells.scale
    end as ranked_mean
from cells
left join boards on cells.benchmark_id = boards.benchmark_id and cells.measure = boards.measure
left join leads on cells.cell_id = leads.cell_id and cells.measure = leads.measure
