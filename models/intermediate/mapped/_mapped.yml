models:
  - name: int_mapped_findings
    description: Not built yet; it has no rows.
