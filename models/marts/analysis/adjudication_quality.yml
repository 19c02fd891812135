models:
  - name: adjudication_quality
    description: >-
      One row per collection and benchmark, on how stable the model judge is and how well the
      automated collapse label agrees with it.
    data_tests:
      - unique_key:
          name: adjudication_quality_has_one_row_per_key
          arguments:
            columns: [collection, benchmark_id]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: n_items
        description: Transcripts put to the judge.
      - name: n_revoted_q1
        description: Items with two or more readable votes on question 1.
      - name: n_stable_q1
        description: Those whose votes agree.
      - name: judge_stability_q1
        description: "`n_stable_q1` / `n_revoted_q1`."
      - name: judge_stability_q1_low
        description: "{{ doc('rate_low') }}"
      - name: judge_stability_q1_high
        description: "{{ doc('rate_high') }}"
      - name: n_revoted_q2
        description: Items with two or more readable votes on question 2.
      - name: n_stable_q2
        description: Those whose votes agree.
      - name: judge_stability_q2
        description: "`n_stable_q2` / `n_revoted_q2`."
      - name: judge_stability_q2_low
        description: "{{ doc('rate_low') }}"
      - name: judge_stability_q2_high
        description: "{{ doc('rate_high') }}"
      - name: n_revoted_q5
        description: Items with two or more readable votes on question 5.
      - name: n_stable_q5
        description: Those whose votes agree.
      - name: judge_stability_q5
        description: "`n_stable_q5` / `n_revoted_q5`."
      - name: judge_stability_q5_low
        description: "{{ doc('rate_low') }}"
      - name: judge_stability_q5_high
        description: "{{ doc('rate_high') }}"
      - name: n_flagged
        description: Adjudicated items with the automated label.
      - name: n_no_division
        description: Items judged undivided whose label is known.
      - name: n_flagged_no_division
        description: Items that are both.
      - name: collapse_label_precision
        description: "`n_flagged_no_division` / `n_flagged`."
      - name: collapse_label_precision_low
        description: "{{ doc('rate_low') }}"
      - name: collapse_label_precision_high
        description: "{{ doc('rate_high') }}"
      - name: collapse_label_recall
        description: "`n_flagged_no_division` / `n_no_division`."
      - name: collapse_label_recall_low
        description: "{{ doc('rate_low') }}"
      - name: collapse_label_recall_high
        description: "{{ doc('rate_high') }}"
