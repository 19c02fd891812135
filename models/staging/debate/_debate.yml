models:
  - name: stg_debate__trajectories
    description: Not built yet; it has no rows.
  - name: stg_debate__messages
    description: Not built yet; it has no rows.
  - name: stg_debate__record_fates
    description: Not built yet; it has no rows.
