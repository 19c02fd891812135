with made as (
    select
        {{ cell_scope('cells') }},
        slicings.measure,
        slicings.slice_name,
        slicings.n_slices,
        slicings.n_problems
    from {{ ref('int_outcome_slices') }} as slicings
    inner join {{ ref('int_cells') }} as cells on slicings.cell_id = cells.cell_id
)

{{ check(
    'made', about='cell',
    cause='slice_name',
    summary="The slices by {slice_name} seem to be made from this cell's own result: they separate
        its outcomes perfectly, on all {n_problems:count} problems.",
    detail="Any other cell then looks worse where this one did well, and better where it did badly.
        That is regression to the mean, and no effect.",
    advice="Quote no comparison with this cell by {slice_name}. Make the label from other runs.",
) }}
