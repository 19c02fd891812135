models:
  - name: int_routing_figures
    description: Not built yet; it has no rows.
  - name: int_routing_findings
    description: Not built yet; it has no rows.
  - name: int_routing_published
    description: Not built yet; it has no rows.
