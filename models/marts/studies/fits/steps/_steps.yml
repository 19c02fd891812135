models:
  - name: int_debate_cohort_debates
    description: >-
      One row per cohort and debate, with what the gates and fits read. A cohort is one of the
      paper's, or all other runs of a benchmark.
  - name: int_debate_cohort_gates
    description: One row per cohort, run, gate and question.
  - name: int_debate_fitted
    description: The rows of `debate_fits` that `rolecall fit` computed.
