data_tests:
  - name: cell_counts_match_manifests
    description: >
      The files of a verified manifest give each cell as many runs as the manifest says. If they do
      not, look in `set_aside_records`.
  - name: every_record_is_accounted_for
    description: In each file, the records read equal those loaded plus those set aside.
  - name: grades_come_with_a_verdict
    description: >
      These runs log a grade but an empty list of verdicts. They count as unjudged, while their grade
      still enters `final_accuracy`.
  - name: loaded_runs_reach_trajectories
    description: Every record that staging kept as a run is in `trajectories`.
  - name: rejections_reconcile
    description: >
      A run has as many rejections in `trajectories` as in `enforcement_events` and, where it logs
      them, in `messages`.
  - name: right_first_pass_is_never_lost
    description: >
      Where a passing verdict ends the run, no run can pass its first verdict and be graded wrong.
  - name: calls_point_at_their_messages
    description: Every message that `model_calls` or `tool_calls` names is in `messages`.
  - name: totals_cover_their_calls
    description: No run has fewer tokens or dollars than its team's logged calls add up to.
