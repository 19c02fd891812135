models:
  - name: judge_blinding
    description: >-
      One row for each of the ten tokens that best tell two arms apart in the transcripts that a
      judge saw. Actors are pooled, as they were before the judge.
    data_tests:
      - unique_key:
          name: judge_blinding_has_one_row_per_key
          arguments:
            columns: [collection, benchmark_id, arm, vs_arm, token_rank]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: vs_arm
        description: "{{ doc('vs_arm') }}"
      - name: token_rank
        description: 1 for the token with the smallest p.
      - name: token
        description: Letters and digits, perhaps joined by hyphens or underscores. Case counts.
      - name: x_n_with_token
        description: Transcripts of X that contain it.
      - name: x_n_items
        description: Transcripts of X.
      - name: y_n_with_token
        description: Transcripts of Y that contain it.
      - name: y_n_items
        description: Transcripts of Y.
      - name: p
        description: Fisher's two-sided p for that table.
      - name: n_tokens_tried
        description: Distinct tokens in the transcripts of the two arms.
      - name: p_corrected
        description: Bonferroni's correction of `p` for that many tests.
      - name: separates_arms
        description: Whether `p_corrected` is under the setting `audit_alpha`.
      - name: cell_id
        description: Always null, since actors are pooled.
