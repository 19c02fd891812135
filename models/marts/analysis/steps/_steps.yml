models:
  - name: int_analysis_figures
    description: One row per row of a shared analysis mart and metric of that mart.
  - name: int_clustered_rates
    description: >-
      One row per cell with repeats or clusters and rate of `cell_summary`, with its clustered
      interval.
  - name: int_contrast_caveats
    description: One row per contrast and outcome that is confounded by the delivery of feedback.
  - name: int_delivery_evidence
    description: >-
      One row per cell, with what its logs show about the delivery of feedback. `is_delivered` is
      null where they cannot tell, whatever is declared.
  - name: int_paired_counts
    description: One row per pair of cells with independent runs and outcome, with its counts.
  - name: int_paired_means
    description: >-
      One row per pair of cells with repeats or clusters and outcome, with sums over the problems on
      which both have it. Each problem counts once, by the mean of its runs in each cell.
  - name: int_shared_budgets
    description: >-
      One row per compared pair, with the smallest verdict budget of any run of its two
      cells. Null unless both cells have a known budget.
  - name: int_token_overlaps
    description: >-
      One row per cell, with the overlap of the numbers in plans and solutions, of the same run and
      of different runs.
  - name: int_opening_numbers
    description: One row per plan or solution that opens a run, with how many numbers it has.
  - name: int_run_measures
    description: >-
      One row per run and measure that it has.
  - name: int_run_deviations
    description: >-
      One row per cell and measure that it has on repeated runs, with the standard deviation between
      runs of one problem, and the share of that variance which is left in a problem's mean.
  - name: int_measures
    description: >-
      One row per benchmark and measure, with its range, its direction and its `largest` size.
  - name: int_compared_pairs
    description: >-
      One row per pair of cells of a benchmark that is compared: every pair or, past
      `max_cells_compared_in_pairs`, each cell with its baselines and its neighbours in rank.
      A pair with one actor `is_contrast`.
  - name: int_paired_measures
    description: >-
      One row per compared pair and measure other than `pass`, with sums over the problems on which
      both cells have it.
  - name: int_paired_tests
    description: >-
      One row per pair of cells and outcome or measure, with its test. The outcome `final` is the
      measure `pass`. Both `paired_contrasts` and `comparisons` read this.
  - name: int_ranked_means
    description: >-
      One row per cell and measure of `leaderboard`, with its mean over the problems on which the
      board is ranked. That is null for a cell that lacks too many of them.
  - name: int_problem_labels
    description: >-
      One row per problem of a benchmark and slice, with the first and last of its runs' values.
  - name: int_problem_slices
    description: >-
      One row per problem of a benchmark and slice that can split its problems, with the problem's
      value.
  - name: int_slice_tests
    description: >-
      One row per pair with a baseline, measure and slice value, with its test.
  - name: int_factor_levels
    description: >-
      One row per cell and factor that varies in its design, which is its collection and benchmark.
      `is_mixed` marks a cell whose runs are at several levels.
  - name: int_factor_designs
    description: >-
      One row per collection and benchmark with factors, on whether every combination of their
      levels has runs.
  - name: int_factor_weights
    description: >-
      One row per main effect or interaction of a complete design and cell that it involves, with
      the cell's weight in its contrast.
  - name: int_actor_contrasts
    description: >-
      One row per `final` contrast that several actors ran, with what each unit adds to its error.
  - name: int_bootstrap_differences
    description: >-
      One row per two such contrasts without repeats or clusters, with the exact percentile interval
      of their difference.
