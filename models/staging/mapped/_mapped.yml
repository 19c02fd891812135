models:
  - name: stg_mapped__trajectories
    description: Not built yet; it has no rows.
  - name: stg_mapped__messages
    description: Not built yet; it has no rows.
  - name: stg_mapped__evaluator_calls
    description: Not built yet; it has no rows.
  - name: stg_mapped__enforcement_events
    description: Not built yet; it has no rows.
  - name: stg_mapped__record_fates
    description: Not built yet; it has no rows.
  - name: stg_mapped__planned_cells
    description: Not built yet; it has no rows.
