models:
  - name: int_mapped_record_findings
    description: >-
      One row per mapped cell and check of its records: duplicates that disagree, attempts that are
      missing, and fails that follow a pass.
  - name: int_mapped_verdict_findings
    description: One row per cell in which a run's grade and its verdicts disagree.
  - name: int_mapped_plan_findings
    description: One row per cell that a plan's table names, compared with it problem by problem.
  - name: int_mapped_findings
    description: One row per scope and check of how well `rolecall.yml` fits the logs.
