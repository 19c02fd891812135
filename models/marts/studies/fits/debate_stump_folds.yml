models:
  - name: debate_stump_folds
    description: >-
      One row per cohort and run: the one-feature gate that the other runs favour, and what it does
      to this run. Debates without both majorities are left out.
    data_tests:
      - unique_key:
          name: debate_stump_folds_has_one_row_per_key
          arguments:
            columns: [cohort, held_out]
    columns:
      - name: cohort
        description: "`1255` and `1255_round4` of the study, or `own/<benchmark>` or `simulated/<benchmark>`."
      - name: held_out
        description: The run that the gate is scored on.
      - name: is_in_sample
        description: True with fewer than four runs. The gate is then chosen on all of them, this one too.
      - name: feature
        description: What the gate looks at after round 1. Null if never gating is best.
      - name: direction
        description: "`>=`, `<=` or `never`."
      - name: threshold
        description: What the feature is compared with, rounded to 12 decimals.
      - name: n_train_gated
        description: Debates that it stops in the runs that chose it.
      - name: n_train_prevented
        description: Collapses among them.
      - name: n_train_lost
        description: Corrections among them.
      - name: n_gated
        description: Debates that it stops in this run.
      - name: n_prevented
        description: Collapses among them.
      - name: n_lost
        description: Corrections among them.
      - name: n
        description: Debates in this run.
