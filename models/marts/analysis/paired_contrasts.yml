models:
  - name: paired_contrasts
    description: >-
      One row per pair of cells and outcome. X and Y share a benchmark and an actor and are paired
      on the problem; `collection` and `arm` name X.
    data_tests:
      - unique_key:
          name: paired_contrasts_has_one_row_per_key
          arguments:
            columns: [x_cell_id, y_cell_id, outcome]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: vs_collection
        description: "{{ doc('vs_collection') }}"
      - name: vs_arm
        description: "{{ doc('vs_arm') }}"
      - name: outcome
        description: What is compared. `reference.contrast_outcomes` explains each value.
      - name: method
        description: >-
          `mcnemar` when each problem has one run in each cell. `clustered` when either cell has
          repeats or clusters: a paired t-test on each problem's mean score, with a cluster-robust
          error. The four counts of pairs, the Newcombe and bootstrap intervals and the power are
          then null.
      - name: shared_budget
        description: For `equal_budget_recovery`, the number of verdicts after which both cells are cut.
      - name: n
        description: Problems on which both cells have the outcome.
      - name: n_x_runs
        description: The runs of X that have the outcome on those problems.
      - name: n_y_runs
        description: The same for Y.
      - name: x_right
        description: Problems right in X. With repeats, each counts by the share of its runs that are.
      - name: y_right
        description: The same for Y.
      - name: both_right
        description: Pairs right in both cells.
      - name: x_only
        description: Pairs right only in X.
      - name: y_only
        description: Pairs right only in Y.
      - name: both_wrong
        description: Pairs wrong in both cells.
      - name: net_gain
        description: "`y_right` less `x_right`. Without repeats, that is `y_only` less `x_only`."
      - name: delta
        description: "`net_gain` / `n`, which is Y less X."
      - name: interval_low
        description: >-
          Lower end of the 95% interval of the delta to report: Tango's, or with repeats the t
          interval over problems, which is null for a single problem.
      - name: interval_high
        description: Upper end of that interval.
      - name: newcombe_low
        description: Lower end of Newcombe's 95% interval, which is too narrow when few pairs disagree.
      - name: newcombe_high
        description: Upper end of that interval.
      - name: ci_low
        description: >-
          Lower end of the 95% exact percentile bootstrap interval, as in the Roles paper. It is too
          narrow with few discordant pairs.
      - name: ci_high
        description: Upper end of that interval.
      - name: p
        description: Two-sided p of the exact McNemar test, or with repeats of the paired t-test.
      - name: p_holm
        description: "`p` adjusted by Holm's method within `holm_family`."
      - name: is_significant
        description: Whether `p_holm` is under 0.05. Null without one.
      - name: holm_family
        description: >-
          The family, which is every contrast of one benchmark, actor and outcome. Null for an
          outcome kept out of families.
      - name: holm_family_size
        description: The same as `family_size`.
      - name: power
        description: >-
          Power of the test at 0.05 under the observed rates. It is low for every null result, so it
          cannot excuse one.
      - name: caveat
        description: Why the row must not be quoted as it stands.
      - name: is_simulated
        description: "{{ doc('is_simulated') }}"
      - name: x_cell_id
        description: The cell X.
      - name: y_cell_id
        description: The cell Y.
      - name: contrast_order
        description: The order in which to show contrasts.
      - name: n_units
        description: "{{ doc('n_units') }}"
      - name: family_size
        description: "{{ doc('family_size') }}"
      - name: degrees_of_freedom
        description: "{{ doc('degrees_of_freedom') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: vs_cell_id
        description: "{{ doc('vs_cell_id') }}"
