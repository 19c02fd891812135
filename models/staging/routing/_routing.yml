models:
  - name: stg_routing__trajectories
    description: Not built yet; it has no rows.
  - name: stg_routing__messages
    description: Not built yet; it has no rows.
  - name: stg_routing__enforcement_events
    description: Not built yet; it has no rows.
  - name: stg_routing__record_fates
    description: Not built yet; it has no rows.
