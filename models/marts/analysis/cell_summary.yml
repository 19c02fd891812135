models:
  - name: cell_summary
    description: One row per cell, with its headline rates and the counts behind them.
    data_tests:
      - unique_key:
          name: cell_summary_has_one_row_per_key
          arguments:
            columns: [cell_id]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: cell_order
        description: The order in which to show cells. Of two cells in a contrast, the earlier is X.
      - name: arm_label
        description: What the arm means, where that is declared.
      - name: is_simulated
        description: "{{ doc('is_simulated') }}"
      - name: n
        description: Runs logged.
      - name: n_problems
        description: Distinct problems among them.
      - name: has_repeats
        description: Whether some problem has more than one run.
      - name: interval_method
        description: >-
          How this row's intervals were made: `wilson`, or with repeats or clusters `clustered`,
          which is Wilson's interval on the number of independent runs that they are worth.
      - name: n_judged
        description: "{{ doc('n_judged') }}"
      - name: n_graded
        description: "{{ doc('n_graded') }}"
      - name: n_with_first_pass
        description: Runs that have a first pass. In Roles these are the judged runs.
      - name: n_first_pass_right
        description: Runs whose first pass was right.
      - name: first_pass_accuracy
        description: "`weighted_first_pass_right` / `n_with_first_pass`."
      - name: first_pass_accuracy_low
        description: Lower end of the rate's 95% interval, by `interval_method`.
      - name: first_pass_accuracy_high
        description: Upper end of that interval.
      - name: n_first_pass_wrong
        description: "{{ doc('n_first_pass_wrong') }}"
      - name: n_recovered
        description: "{{ doc('n_recovered') }}"
      - name: recovery_rate
        description: "`n_recovered` / `n_first_pass_wrong`."
      - name: recovery_rate_low
        description: Lower end of the rate's 95% interval, by `interval_method`.
      - name: recovery_rate_high
        description: Upper end of that interval.
      - name: n_correct
        description: Runs that ended right. Null where the runs have only scores.
      - name: final_accuracy
        description: >-
          The mean over problems of the share of their runs that ended right. That is `n_correct` /
          `n_with_outcome`, unless some problems have more runs than others.
      - name: final_accuracy_low
        description: Lower end of the rate's 95% interval, by `interval_method`.
      - name: final_accuracy_high
        description: Upper end of that interval.
      - name: n_ungraded
        description: Runs without a final grade. They count as wrong in `final_accuracy`.
      - name: attrition_rate
        description: "`n_ungraded` / `n`."
      - name: attrition_rate_low
        description: Lower end of the rate's 95% interval, by `interval_method`.
      - name: attrition_rate_high
        description: Upper end of that interval.
      - name: n_with_failure_log
        description: Runs for which aborts are logged.
      - name: n_hard_failure
        description: Runs that the protocol aborted.
      - name: n_exhausted
        description: Runs that died because a turn's regenerations ran out.
      - name: exhaustion_rate
        description: "`n_exhausted` / `n_with_failure_log`."
      - name: exhaustion_rate_low
        description: Lower end of the rate's 95% interval, by `interval_method`.
      - name: exhaustion_rate_high
        description: Upper end of that interval.
      - name: n_with_outcome
        description: Runs that pass or fail, which is all but those with only scores.
      - name: is_clustered
        description: Whether its runs are not independent, because of repeats or clusters.
      - name: weighted_first_pass_right
        description: "`n_first_pass_right`, with runs weighted so that every problem weighs the same."
      - name: weighted_correct
        description: "`n_correct`, with runs weighted so that every problem weighs the same."
