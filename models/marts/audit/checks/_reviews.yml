models:
  - name: int_check_correction_changes_verdict
    description: Does the judge's verdict stand once trusted grades correct it?
  - name: int_check_judge_favours_arm
    description: Does the judge err alike in every arm?
  - name: int_check_labelled_runs_differ
    description: Are the runs with a trusted grade like the rest?
  - name: int_check_unusable_trusted_grades
    description: Can every trusted grade be used?
  - name: int_check_annotation_outside_run
    description: Does every annotation point into its run?
