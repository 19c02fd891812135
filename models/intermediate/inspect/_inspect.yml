models:
  - name: int_inspect_findings
    description: Not built yet; it has no rows.
