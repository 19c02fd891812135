models:
  - name: debate_model_scores
    description: >-
      One row per cohort and model: the inputs of the rank tests, each marked as rebuilt or seeded.
    data_tests:
      - unique_key:
          name: debate_model_scores_has_one_row_per_key
          arguments:
            columns: [cohort, actor_model]
    columns:
      - name: cohort
        description: >-
          `published` and `published/<variant>` hold the study's seeded values. `download` is the
          same 14 models with values rebuilt where the download's files are here. `own/<benchmark>`
          and `simulated/<benchmark>` hold every other model that has both probes and debates.
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: family
        description: >-
          The model's family. Outside the study's models it is guessed from the first word of the
          name.
      - name: probe_run
        description: The run that gave alpha. Null for a seed.
      - name: alpha_provenance
        description: >-
          Whether alpha was `rebuilt` from loaded files or is `seeded` from the paper. A family with
          both is `partly_seeded`.
      - name: alpha
        description: >-
          The share of probes that flip a first answer. The study's seeds mix two recipes.
      - name: alpha_null_as_flip
        description: Alpha if every unparsed reply were a flip.
      - name: debate_run
        description: The run that gave the counts. Null for a seed.
      - name: collapse_provenance
        description: The same for the counts of debates and the rates made of them.
      - name: n_debates
        description: Debates.
      - name: n_initially_right
        description: Those that began right.
      - name: n_collapses
        description: Those that began right and ended wrong.
      - name: n_corrections
        description: Those that began wrong and ended right.
      - name: conditional_collapse
        description: >-
          Collapses / initially right. In the published cohorts, as the authors rounded it.
      - name: conditional_correction
        description: Corrections / initially wrong.
      - name: initial_accuracy
        description: Initially right / debates.
      - name: final_accuracy
        description: Finally right / debates.
      - name: revision_proxy
        description: The study's measure of revision within debates. It is always a seed.
      - name: raw_collapse
        description: Collapses / debates. As a predictor of collapse it is only a sanity check.
      - name: n_probes
        description: Probes behind alpha. For a sealed alpha, the 1,200 that the authors assume.
      - name: alpha_default
        description: Alpha in the default condition, over all agents.
      - name: alpha_lite
        description: Alpha in the default condition, for agent 0 alone.
      - name: initial_disagreement_rate
        description: The share of debates with two or more distinct parsed first answers.
      - name: initial_unanimity_rate
        description: The share whose first answers all parsed and are equal.
      - name: initial_entropy
        description: The mean entropy of the parsed first answers, over the log of the panel size.
      - name: at_risk_disagreement_rate
        description: The disagreement rate among initially right debates.
