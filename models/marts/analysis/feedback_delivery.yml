models:
  - name: feedback_delivery
    description: >-
      One row per cell, on whether the evaluator's feedback reached the agents and whether it gave
      the answer away.
    data_tests:
      - unique_key:
          name: feedback_delivery_has_one_row_per_key
          arguments:
            columns: [cell_id]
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
      - name: feedback_declared
        description: Whether the arm is declared to deliver feedback. Null if nothing is declared.
      - name: n_wrong_with_flag
        description: >-
          Runs with a wrong first pass that log the delivery flag, or the feedback and later prompts.
      - name: n_feedback_delivered
        description: Those with the flag set on some message, or with feedback in a later prompt.
      - name: feedback_delivery_rate
        description: "`n_feedback_delivered` / `n_wrong_with_flag`."
      - name: feedback_delivery_rate_low
        description: "{{ doc('rate_low') }}"
      - name: feedback_delivery_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_prompts_accounted
        description: Runs with a message after a failing verdict, and with every prompt's length.
      - name: n_history_only
        description: >-
          Those in which the shared history explains every prompt. None at all does not prove
          delivery.
      - name: history_only_prompt_rate
        description: "`n_history_only` / `n_prompts_accounted`."
      - name: history_only_prompt_rate_low
        description: "{{ doc('rate_low') }}"
      - name: history_only_prompt_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_hints_checked
        description: >-
          Failing or unreadable verdicts with a hint, and a gold answer of two or more characters.
      - name: n_hint_leaks
        description: Those whose hint contains the gold answer.
      - name: hint_leak_rate
        description: "`n_hint_leaks` / `n_hints_checked`."
      - name: hint_leak_rate_low
        description: "{{ doc('rate_low') }}"
      - name: hint_leak_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_peer_replies
        description: >-
          Replies that an agent could have been shown: one for each logged prompt of a later round
          and each peer that replied in the round before.
      - name: n_peer_replies_delivered
        description: Those that the prompt quotes whole, white space aside. A summary is not counted.
      - name: peer_delivery_rate
        description: "`n_peer_replies_delivered` / `n_peer_replies`."
