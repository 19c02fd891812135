models:
  - name: int_debate_diagnostics
    description: The rows of `debate_fits` on alpha that need neither a fit nor random draws.
  - name: int_debate_diversity
    description: One row per run and benchmark, with how much its first answers differ.
  - name: int_debate_fit_models
    description: One row per cohort and model that the analyses across models read.
  - name: int_debate_held_out
    description: Each family's collapse as a line through the other families predicts it.
  - name: int_debate_question_ranks
    description: Whether a question's alpha ranks its collapse, within each cross-benchmark run.
  - name: int_debate_selection
    description: What choosing a model by its alpha would have given.
  - name: int_debate_cohort_measures
    description: One row per cohort and statistic that has seeded inputs, or may have.
  - name: int_debate_drift_questions
    description: One row per drift panel and question, over its repeats.
  - name: int_debate_figures
    description: The debate marts as rows of `figures`. None is seeded.
  - name: int_debate_findings
    description: Every finding about debates.
  - name: int_debate_own_scores
    description: >-
      One row per benchmark and model outside the download that has both probes and debates.
  - name: int_debate_published
    description: One row per published figure, with the value here and why it is not comparable.
  - name: int_debate_published_measures
    description: >-
      One row per published figure, rebuilt if its files are here, else recomputed from seeded
      inputs if those are published.
  - name: int_debate_ranked_points
    description: >-
      One row per rank test and family or model, with centred ranks of the predictor (x), collapse
      (y) and controls (u, v, w).
  - name: int_debate_rebuilt_measures
    description: One row per complete subject and measure, from loaded files alone.
  - name: int_debate_release_members
    description: >-
      One row per run of the download and subject that it belongs to, which is itself or a cohort. A
      subject is complete when all its runs are recognised.
  - name: int_debate_release_outcomes
    description: One row per debate and reading that the study has published, round 3 or stored.
  - name: int_debate_run_measures
    description: One row per run and measure that the study publishes, as counts that add up.
  - name: int_debate_study_scores
    description: One row per cohort of the study and model, seeded, or rebuilt from the download.
  - name: int_debate_test_designs
    description: One row per rank test to run.
  - name: int_debate_terms
    description: The terms of what comes from DebateLedger.
