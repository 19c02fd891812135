with cells as (
    select
        summary.*,
        means.* exclude (cell_id, measure),  -- noqa: RF02
        {{ merit('means.ranked_mean', 'summary.lower_is_better') }} as merit,
        means.ranked_mean is not null as is_ranked,
        coalesce(means.ranked_cost, costs.mean) as mean_cost_usd,
        coalesce(means.n_ranked_priced, costs.n_measured, 0) as n_priced,
        costs.mean / nullif(passes.mean, 0) as cost_per_pass
    from {{ ref('measure_summary') }} as summary
    inner join {{ ref('int_ranked_means') }} as means
        on summary.cell_id = means.cell_id and summary.measure = means.measure
    left join {{ ref('measure_summary') }} as costs
        on summary.cell_id = costs.cell_id and costs.measure = 'cost_usd'
    left join {{ ref('measure_summary') }} as passes
        on summary.cell_id = passes.cell_id and passes.measure = 'pass'
),

-- A rank's interval rests on all pairs of ranked cells at once, so they are one family here.
ranked_pairs as (  -- noqa: ST03
    select pairs.* replace ([pairs.benchmark_id, pairs.measure] as holm_family)
    from {{ ref('comparisons') }} as pairs
    inner join cells as x on pairs.x_cell_id = x.cell_id and pairs.measure = x.measure
    inner join cells as y on pairs.y_cell_id = y.cell_id and pairs.measure = y.measure
    where x.is_ranked and y.is_ranked
),

decided as (
    select
        measure,
        case verdict when 'better' then y_cell_id else x_cell_id end as winner,
        case verdict when 'better' then x_cell_id else y_cell_id end as loser
    from {{ function('with_verdicts') }}('ranked_pairs')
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
        count(cells.ranked_mean) over (partition by cells.benchmark_id, cells.measure) as n_cells,
        rank() over (board order by cells.merit) as place,
        -- No cell is as good for less, and none is better for as little.
        cells.mean_cost_usd <= min(cells.mean_cost_usd) over (board order by cells.merit)
        and cells.merit <= min(cells.merit) over (board order by cells.mean_cost_usd nulls last)
            as is_undominated
    from cells
    left join records on cells.cell_id = records.cell_id and cells.measure = records.measure
    window board as (partition by cells.benchmark_id, cells.measure, cells.is_ranked)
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
    case when is_ranked then place end as rank,
    case when is_ranked and has_all_pairs then 1 + n_better end as rank_low,
    case when is_ranked and has_all_pairs then n_cells - n_worse end as rank_high,
    n_cells,
    has_other_problems,
    n_priced,
    mean_cost_usd,
    cost_per_pass,
    case when is_ranked and mean_cost_usd is not null then is_undominated end
        as is_on_cost_frontier,
    nullif(concat_ws(
        ' ',
        case
            when n_ranked_problems = 0
                then {{ message("Not ranked: the cells ran different problems.") }}
            when not is_ranked
                then {{ message("Not ranked: it has only {n_held:count} of the
                    {n_ranked_problems:count} problems on which the others are ranked.") }}
            when n_held < n_ranked_problems
                then {{ message("It has {n_held:count} of the {n_ranked_problems:count} ranked
                    problems. For its rank, the rest count as the other cells' mean.") }}
            when has_other_problems
                then {{ message("Its rank and cost rest on the {n_ranked_problems:count} problems
                    that the others ran too, and its mean on {n_problems:count}.") }}
        end,
        case
            when n_priced > 0 and 2 * n_priced < n_runs
                then {{ message("Its cost rests on only {n_priced of n_runs} runs.") }}
        end,
        case
            when is_ranked and not has_all_pairs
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
    measure_order,
    n_ranked_problems,
    ranked_mean
from ranked
order by benchmark_id, measure_order, rank nulls last, cell_order
