models:
  - name: judge_agreement
    description: >-
      One row per cell and measure with trusted grades, with how well the judge agrees with them.
      The trusted grade is taken for the truth. The counts of passes and their rates are null for a
      score.
    data_tests:
      - unique_key:
          name: judge_agreement_has_one_row_per_key
          arguments:
            columns: [cell_id, measure]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: measure
        description: "{{ doc('measure') }}"
      - name: n
        description: Runs that have both grades.
      - name: n_unjudged
        description: Further runs that have only the trusted one.
      - name: n_both
        description: Runs that both pass.
      - name: n_judge_only
        description: Runs that only the judge passes.
      - name: n_trusted_only
        description: Runs that only the trusted grade passes.
      - name: n_neither
        description: Runs that both fail.
      - name: agreement
        description: (`n_both` + `n_neither`) / `n`.
      - name: kappa
        description: >-
          Cohen's kappa, the agreement beyond chance. Null if both always give the same one grade.
      - name: sensitivity
        description: >-
          `n_both` / (`n_both` + `n_trusted_only`).
      - name: specificity
        description: >-
          `n_neither` / (`n_neither` + `n_judge_only`).
      - name: bias
        description: The mean of the judge's value less the trusted one.
      - name: correlation
        description: Pearson's, between the two. Null if either never varies.
