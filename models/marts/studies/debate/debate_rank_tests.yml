models:
  - name: debate_rank_tests
    description: >-
      One row per cohort and Spearman test of a predictor against conditional collapse. The headline
      has unit `family`, summary `mean`, predictor `alpha` and nothing left out.
    data_tests:
      - unique_key:
          name: debate_rank_tests_has_one_row_per_key
          arguments:
            columns: [cohort, provenance, unit, summary, predictor, left_out, controls]
    columns:
      - name: cohort
        description: >-
          `published` and `published/<variant>` hold the study's seeded values. `download` is the
          same 14 models with values rebuilt where the download's files are here. `own/<benchmark>`
          and `simulated/<benchmark>` hold every other model that has both probes and debates.
      - name: provenance
        description: >-
          Whether the inputs are all `seeded` from the paper, all `rebuilt` from loaded files, or
          `partly_seeded`.
      - name: unit
        description: >-
          What is ranked. `family` has the exact permutation test, and `model` Student's t.
      - name: summary
        description: How a family's models are combined, `mean` or `median`.
      - name: predictor
        description: The column of `debate_model_scores` that is ranked against collapse.
      - name: left_out
        description: The family, pair of families or model that is dropped.
      - name: controls
        description: The columns held fixed in a partial correlation, joined by `+`.
      - name: n_units
        description: Families or models ranked.
      - name: n_models
        description: Models behind them.
      - name: effective_families
        description: >-
          1 / the sum of the families' squared shares of the models.
      - name: rho
        description: The correlation of average ranks, partial if there are controls.
      - name: n_permutations
        description: Orders of the families, the observed one included.
      - name: n_one_sided
        description: Orders with a rho at least as far out on the observed side.
      - name: n_two_sided
        description: Orders with a rho at least as large in absolute value.
      - name: p_one_sided
        description: The one-sided share of the orders.
      - name: p_two_sided
        description: The two-sided share of the orders; for models, the p-value by Student's t.
      - name: refusal
        description: Why there is no p-value.
