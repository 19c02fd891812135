data_tests:
  - name: denominator_identity
    description: >
      In each cell, (1 - first-pass accuracy) x judged runs equals the wrong first passes, and
      recovery is taken over those. Counting graded runs instead drops the ones that failed a verdict
      and then died.
  - name: outcomes_partition_each_cell
    description: Every run has exactly one outcome, and the outcomes add up to the cell's counts.
  - name: right_first_pass_is_never_lost
    description: >
      Where a passing verdict ends the run, no run can pass its first verdict and be graded wrong.
  - name: grades_come_with_a_verdict
    description: >
      These runs log a grade but an empty list of verdicts. They count as unjudged, while their grade
      still enters `final_accuracy`.
  - name: rejections_reconcile
    description: >
      A run has as many rejections in `trajectories` as in `enforcement_events` and, where it logs
      them, in `messages`.
  - name: collections_are_not_pooled
    description: A cell holds the runs of one collection only, and each run is in its file's collection.
  - name: f18_positive_control_holds
    description: >
      These runs submitted the gold answer and were scored wrong, in a collection where that must
      never happen. Either the gold answers or the grades are not the study's.
  - name: f18_positive_control_holds_elsewhere
    description: These runs submitted the gold answer and were scored wrong. A noisy grader can do that.
  - name: f18_positive_control_is_checkable
    description: >
      The F18 positive control is not checkable, because no submitted answer matches a gold answer.
      Put the gold answers under `gold/`.
