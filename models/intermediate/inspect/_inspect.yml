models:
  - name: int_inspect_log_counts
    description: One row per Inspect log, with what became of its samples.
  - name: int_inspect_findings
    description: One row per check of Inspect logs and cell. Most checks speak only of a fault.
