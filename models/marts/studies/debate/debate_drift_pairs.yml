models:
  - name: debate_drift_pairs
    description: >-
      One row per pair of drift panels of one model, compared on the questions that they share.
    data_tests:
      - unique_key:
          name: debate_drift_pairs_has_one_row_per_key
          arguments:
            columns: [collection, vs_collection, actor_model]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: vs_collection
        description: "{{ doc('vs_collection') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: n_shared_questions
        description: Questions in both panels.
      - name: n_with_alpha
        description: Those with an alpha in both.
      - name: rho
        description: >-
          Spearman correlation of the questions' mean alphas. Null under 3 pairs, or with a constant
          side.
      - name: mean_abs_difference
        description: The mean absolute difference of those alphas.
      - name: max_abs_difference
        description: The largest one.
      - name: n_changed_answers
        description: Shared questions whose most frequent first answer differs.
