models:
  - name: role_fidelity
    description: >-
      One row per cell, on whether the agents did different work. The opening is a run's first three
      messages in the Roles study, and each agent's first reply in mapped logs. Role prompts differ
      by benchmark, so do not compare across benchmarks.
    data_tests:
      - unique_key:
          name: role_fidelity_has_one_row_per_key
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
      - name: n_openings
        description: Runs whose opening messages all have text.
      - name: n_collapsed
        description: Those in which each of them opens a box, or states an answer.
      - name: collapse_rate
        description: "`n_collapsed` / `n_openings`."
      - name: collapse_rate_low
        description: "{{ doc('rate_low') }}"
      - name: collapse_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_openings_answered
        description: Runs in which each opening message has an answer.
      - name: n_unanimous
        description: Those in which those answers are equal.
      - name: unanimity_rate
        description: "`n_unanimous` / `n_openings_answered`."
      - name: unanimity_rate_low
        description: "{{ doc('rate_low') }}"
      - name: unanimity_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_openings_hashed
        description: Runs with a hash of each opening message.
      - name: n_byte_duplicates
        description: Those in which two hashes are equal.
      - name: byte_duplicate_rate
        description: "`n_byte_duplicates` / `n_openings_hashed`."
      - name: byte_duplicate_rate_low
        description: "{{ doc('rate_low') }}"
      - name: byte_duplicate_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_wrong_with_text
        description: Runs with a wrong first pass that log their messages.
      - name: n_frozen
        description: Those that state at most one distinct answer.
      - name: frozen_rate
        description: "`n_frozen` / `n_wrong_with_text`."
      - name: frozen_rate_low
        description: "{{ doc('rate_low') }}"
      - name: frozen_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_openings_with_numbers
        description: Runs whose opening plan and solution both contain a number.
      - name: total_token_overlap
        description: The Jaccard overlap of those two sets of numbers, summed over the runs.
      - name: token_overlap
        description: "`total_token_overlap` / `n_openings_with_numbers`."
      - name: token_overlap_excess
        description: >-
          `token_overlap` less its mean when each plan meets the solutions of other runs.
      - name: caveat
        description: "{{ doc('text_caveat') }}"
