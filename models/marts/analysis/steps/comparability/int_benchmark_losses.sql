-- Among many cells, some pair differs by chance. So a pair is judged only once the cells of its
-- benchmark differ as a whole, as in Fisher's protected comparisons. `falls_on_one_side` lets a
-- pair that ran different problems speak for itself, at a level that `n_pairs` adjusts.
with cells as (
    select
        cells.benchmark_id,
        unnest(['lost', 'failure', 'retry']) as cause,
        unnest([sum(problems.n_lost), sum(problems.n_failed), sum(problems.n_retried)])
            as n_affected,
        sum(problems.n_runs) as n_runs
    from {{ ref('int_cell_problems') }} as problems
    inner join {{ ref('int_cells') }} as cells on problems.cell_id = cells.cell_id
    group by cells.benchmark_id, cells.cell_id
    union all
    select
        benchmark_id,
        'missing ' || measure as cause,
        n_runs - n_measured as n_affected,
        n_runs
    from {{ ref('measure_summary') }}
    where measure_kind = 'score' and (is_primary or n_measured > 0)
),

benchmarks as (
    select
        benchmark_id,
        cause,
        count(*) as n_cells,
        {{ total('n_runs') }} as n_all_runs,
        sum(n_affected) / n_all_runs as share,
        -- Pearson's statistic for equal shares.
        ({{ sorted_sum('n_affected * n_affected / n_runs') }} - n_all_runs * share * share)
        / nullif(share * (1 - share), 0) as chi_squared
    from cells
    where n_runs > 0
    group by benchmark_id, cause
)

select
    benchmark_id,
    cause,
    n_cells * (n_cells - 1) / 2 as n_pairs,
    -- Half the level, since one crash can count under several causes.
    n_cells <= 2 or coalesce(
        {{ function('f_test_p') }}(
            greatest(chi_squared, 0) / (n_cells - 1), n_cells - 1, n_all_runs
        ) < {{ setting('audit_alpha') }} / 2,
        false
    ) as do_cells_differ
from benchmarks
