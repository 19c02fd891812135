data_tests:
  - name: attrition_reconciles
    description: >
      In each cell, all runs = graded + judged but ungraded + unjudged, and every ungraded run has a
      cause.
  - name: cell_counts_match_manifests
    description: >
      The files of a verified manifest give each cell as many runs as the manifest says. If they do
      not, look in `set_aside_records`.
  - name: every_record_is_accounted_for
    description: In each file, the records read equal those loaded plus those set aside.
  - name: loaded_runs_reach_trajectories
    description: Every record that staging kept as a run is in `trajectories`.
  - name: gold_answers_agree
    description: A problem has two different gold answers. Remove the wrong one.
  - name: ratios_show_their_counts
    description: Every rate in `figures` equals its numerator over its denominator.
