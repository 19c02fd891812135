models:
  - name: detectable_effects
    description: >-
      One row per itemised contrast and outcome, with what a two-sided paired test at 0.05 can show
      with 80% power, by the test that the pair gets and at the repeats that it has.
    data_tests:
      - unique_key:
          name: detectable_effects_has_one_row_per_key
          arguments:
            columns: [collection, benchmark_id, actor_model, arm, vs_collection, vs_arm, outcome]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: vs_collection
        description: "{{ doc('vs_collection') }}"
      - name: vs_arm
        description: "{{ doc('vs_arm') }}"
      - name: outcome
        description: >-
          `final` or `recovery`, as in `paired_contrasts`.
      - name: n
        description: Problems on which both cells have the outcome.
      - name: delta
        description: Y less X, from `paired_contrasts`.
      - name: p
        description: Its p-value, not adjusted.
      - name: smallest_effect
        description: The setting of that name, which is the smallest difference that would matter.
      - name: detectable_effect
        description: The smallest difference that `n` problems can show. Null if they can show none.
      - name: n_needed
        description: Problems with the outcome that it would take to show `smallest_effect`.
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: vs_cell_id
        description: "{{ doc('vs_cell_id') }}"
