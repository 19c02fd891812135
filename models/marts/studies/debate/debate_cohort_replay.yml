models:
  - name: debate_cohort_replay
    description: >-
      One row per cohort of the paper, gate and provenance. Each cohort keeps the paper's rules,
      whatever the settings.
    data_tests:
      - unique_key:
          name: debate_cohort_replay_has_one_row_per_key
          arguments:
            columns: [cohort, gate, provenance]
    columns:
      - name: cohort
        description: >-
          `1255` and `6525` end at round 3, `1255_round4` and `2438_stored` at the stored endpoint.
          All but `6525` drop debates without a majority.
      - name: gate
        description: The gate. The probe gates are only ever seeded.
      - name: provenance
        description: >-
          `seeded` if the counts are the published ones, `rebuilt` if they come from the download's
          files.
      - name: n
        description: Debates in the cohort.
      - name: n_prevented
        description: Collapses that the gate stops.
      - name: n_lost
        description: Corrections that the gate stops.
      - name: net
        description: Prevented less lost. Positive means that the gate helps.
      - name: utility_w0_5
        description: Accuracy points gained, 100 x (0.5 x prevented - lost) / n.
      - name: utility_w1
        description: Accuracy points gained, 100 x (1 x prevented - lost) / n.
      - name: utility_w2
        description: Accuracy points gained, 100 x (2 x prevented - lost) / n.
      - name: utility_w4
        description: Accuracy points gained, 100 x (4 x prevented - lost) / n.
      - name: utility_w8
        description: Accuracy points gained, 100 x (8 x prevented - lost) / n.
      - name: break_even
        description: >-
          Lost / prevented, the weight of a collapse above which the gate pays. Null if nothing is
          prevented.
