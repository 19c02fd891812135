with runs as (
    select
        runs.cell_id,
        runs.collection,
        files.collection as file_collection
    from {{ ref('trajectories') }} as runs
    left join {{ ref('source_files') }} as files on runs.source_file = files.source_file
),

cells as (
    select
        cell_id,
        min(collection) as collection,
        count(*) as n,
        count(distinct collection) as n_collections,
        -- A file whose records name their own collection has none itself.
        count(*) filter (where collection != file_collection) as n_from_elsewhere
    from runs
    group by cell_id
)

select
    cell_id,
    cells.collection,
    cells.n_collections,
    cells.n_from_elsewhere,
    cells.n as n_in_trajectories,
    summary.n as n_in_cell_summary
from cells
full join {{ ref('cell_summary') }} as summary using (cell_id)
where
    cells.n_collections > 1
    or cells.n_from_elsewhere > 0
    or cells.n is distinct from summary.n
    or cells.collection is distinct from summary.collection
