models:
  - name: int_clustered_rates
    description: >-
      One row per cell with repeats and rate of `cell_summary`, with its interval clustered by
      problem.
  - name: int_shared_runs
    description: >-
      One row per ordered pair of cells that hold the same run of some problem: a record of two files
      with equal bytes, or one transcript with one run id and start time.
  - name: int_repeat_findings
    description: The contrasts whose arms share a run, and a count of those whose arms do not.
