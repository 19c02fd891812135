models:
  - name: debate_family_scores
    description: >-
      One row per cohort and family. Its models weigh equally, and their counts are not pooled.
    data_tests:
      - unique_key:
          name: debate_family_scores_has_one_row_per_key
          arguments:
            columns: [cohort, family]
    columns:
      - name: cohort
        description: >-
          `published` and `published/<variant>` hold the study's seeded values. `download` is the
          same 14 models with values rebuilt where the download's files are here. `own/<benchmark>`
          and `simulated/<benchmark>` hold every other model that has both probes and debates.
      - name: family
        description: >-
          The model's family. Outside the study's models it is guessed from the first word of the
          name.
      - name: n_models
        description: Models with both an alpha and a conditional collapse.
      - name: alpha_provenance
        description: >-
          Whether alpha was `rebuilt` from loaded files or is `seeded` from the paper. A family with
          both is `partly_seeded`.
      - name: mean_alpha
        description: The mean of their alphas.
      - name: median_alpha
        description: The median of their alphas.
      - name: collapse_provenance
        description: The same for the counts of debates and the rates made of them.
      - name: mean_collapse
        description: The mean of their conditional collapse rates.
      - name: median_collapse
        description: The median of those rates.
