with problem_sets as (
    select
        cell_id,
        measure,
        bit_xor(md5_number(problem_uid)) as problem_set
    from {{ ref('problem_measures') }}
    where not list_contains({{ text_list(effort_measures()) }}, measure)
    group by cell_id, measure
),

cells as (
    select
        summary.*,
        problem_sets.problem_set,
        {{ merit('summary') }} as merit,
        costs.mean as mean_cost_usd,
        coalesce(costs.n_measured, 0) as n_priced,
        costs.mean / nullif(passes.mean, 0) as cost_per_pass,
        count(*) over (
            partition by summary.benchmark_id, summary.measure, problem_sets.problem_set
        ) as n_with_set
    from {{ ref('measure_summary') }} as summary
    inner join problem_sets
        on summary.cell_id = problem_sets.cell_id and summary.measure = problem_sets.measure
    left join {{ ref('measure_summary') }} as costs
        on summary.cell_id = costs.cell_id and costs.measure = 'cost_usd'
    left join {{ ref('measure_summary') }} as passes
        on summary.cell_id = passes.cell_id and passes.measure = 'pass'
),

decided as (
    select
        measure,
        case verdict when 'better' then y_cell_id else x_cell_id end as winner,
        case verdict when 'better' then x_cell_id else y_cell_id end as loser
    from {{ ref('comparisons') }}
    where verdict in ('better', 'worse')
),

records as (
    select
        measure,
        cell_id,
        count(*) filter (where side = 'loser') as n_better,
        count(*) filter (where side = 'winner') as n_worse
    from {{ unpivot_non_null('decided', ['winner', 'loser'], 'side', 'cell_id') }}
    group by measure, cell_id
),

capped as (
    select distinct benchmark_id
    from {{ ref('int_compared_pairs') }}
    where not has_all_pairs
),

ranked as (
    select
        cells.*,
        coalesce(records.n_better, 0) as n_better,
        coalesce(records.n_worse, 0) as n_worse,
        cells.benchmark_id not in (select capped.benchmark_id from capped) as has_all_pairs,
        count(*) over board as n_cells,
        rank() over (board order by cells.merit) as rank,
        cells.problem_set != first_value(cells.problem_set) over (
            board order by cells.n_with_set desc, cells.n_problems desc, cells.cell_order asc
        ) as has_other_problems,
        -- No cell is as good for less, and none is better for as little.
        cells.mean_cost_usd <= min(cells.mean_cost_usd) over (board order by cells.merit)
        and cells.merit <= min(cells.merit) over (board order by cells.mean_cost_usd nulls last)
            as is_undominated
    from cells
    left join records on cells.cell_id = records.cell_id and cells.measure = records.measure
    window board as (partition by cells.benchmark_id, cells.measure)
)

select
    collection,
    benchmark_id,
    actor_model,
    arm,
    {{ no_other_side() }},
    measure,
    n_runs,
    n_measured,
    n_problems,
    mean,
    interval_low,
    interval_high,
    rank,
    case when has_all_pairs then 1 + n_better end as rank_low,
    case when has_all_pairs then n_cells - n_worse end as rank_high,
    n_cells,
    has_other_problems,
    n_priced,
    mean_cost_usd,
    cost_per_pass,
    case when mean_cost_usd is not null then is_undominated end as is_on_cost_frontier,
    nullif(concat_ws(
        ' ',
        case
            when has_other_problems
                then {{ message("Its mean is over other problems than some cells' means, so its
                    rank may mislead. `comparisons` pairs it on the problems that are shared.") }}
        end,
        case
            when n_priced > 0 and 2 * n_priced < n_runs
                then {{ message("Its cost rests on only {n_priced of n_runs} runs.") }}
        end,
        case
            when not has_all_pairs
                then {{ message("No rank interval: the benchmark has more cells than
                    `max_cells_compared_in_pairs`, so each met only its baselines and its
                    neighbours in rank.") }}
        end
    ), '') as caveat,
    is_primary,
    lower_is_better,
    arm_label,
    is_simulated,
    cell_id,
    measure_order
from ranked
order by benchmark_id, measure_order, rank, cell_order
