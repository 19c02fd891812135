models:
  - name: int_contrasts
    description: One row per pair of cells that share a benchmark and an actor.
  - name: int_paired_counts
    description: One row per contrast without repeats and outcome, with its two-by-two table of pairs.
  - name: int_shared_budgets
    description: >-
      One row per contrast, with the smallest verdict budget of any run of its two cells. Null unless
      both cells have a known budget.
  - name: int_mcnemar_tests
    description: One row per contrast without repeats and outcome, tested on its discordant pairs.
  - name: int_paired_means
    description: >-
      One row per contrast with repeats and outcome, with sums over the problems on which both cells
      have the outcome. Each problem counts once, by the mean of its runs in each cell.
  - name: int_clustered_tests
    description: One row per contrast with repeats and outcome, with a paired t-test on its problems.
