models:
  - name: debate_drift
    description: >-
      One row per drift panel and model: how far repeats of one question disagree.
    data_tests:
      - unique_key:
          name: debate_drift_has_one_row_per_key
          arguments:
            columns: [collection, actor_model]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: is_simulated
        description: "{{ doc('is_simulated') }}"
      - name: n_rows
        description: Rows, one for each question and repeat.
      - name: n_questions
        description: Distinct questions.
      - name: n_repeated_questions
        description: Questions with more than one repeat. Only these can show drift.
      - name: mean_alpha
        description: The mean over questions of their mean alpha.
      - name: mean_alpha_range
        description: >-
          The mean over questions of the range of alpha, which is 0 with fewer than two values.
      - name: max_alpha_range
        description: The largest such range.
      - name: n_unstable_questions
        description: >-
          Questions whose first answer differs between repeats. Unparsed counts as an answer.
      - name: n_probes
        description: Probes put.
      - name: n_unparsed
        description: Replies that did not parse.
      - name: parser_null_rate
        description: >-
          The share of probe replies that did not parse. They count as no flip, so they lower alpha.
      - name: cost_usd
        description: The cost of first answers and probes in US dollars.
