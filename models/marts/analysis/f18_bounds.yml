models:
  - name: f18_bounds
    description: >-
      One row per cell, on how far recovery could rise if the answer held at the end had been graded
      in place of the one last submitted (F18).
    data_tests:
      - unique_key:
          name: f18_bounds_has_one_row_per_key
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
      - name: n_first_pass_wrong
        description: "{{ doc('n_first_pass_wrong') }}"
      - name: n_wrong_with_answers
        description: Those that log both their held and their submitted answers.
      - name: n_f18_mismatch
        description: Those in which the two differ.
      - name: f18_mismatch_rate
        description: "`n_f18_mismatch` / `n_wrong_with_answers`."
      - name: f18_mismatch_rate_low
        description: "{{ doc('rate_low') }}"
      - name: f18_mismatch_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_wrong_with_gold
        description: Those that also have a gold answer.
      - name: n_f18_under_credited
        description: >-
          Mismatches that hold the gold answer and scored 0. Null unless every wrong first pass has
          gold.
      - name: n_recovered
        description: "{{ doc('n_recovered') }}"
      - name: recovery_as_scored
        description: "`n_recovered` / `n_first_pass_wrong`."
      - name: recovery_if_rescored
        description: The same with under-credited runs counted as recovered.
      - name: recovery_at_most
        description: The same with every mismatch counted as recovered. It needs no gold.
