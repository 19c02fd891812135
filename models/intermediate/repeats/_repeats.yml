models:
  - name: int_repeat_findings
    description: Not built yet; it has no rows.
