models:
  - name: stg_inspect__trajectories
    description: Not built yet; it has no rows.
  - name: stg_inspect__messages
    description: Not built yet; it has no rows.
  - name: stg_inspect__evaluator_calls
    description: Not built yet; it has no rows.
  - name: stg_inspect__record_fates
    description: Not built yet; it has no rows.
