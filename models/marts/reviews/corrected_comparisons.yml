models:
  - name: corrected_comparisons
    description: >-
      One row per pair and measure of a benchmark with trusted grades, with the
      judge's difference corrected by them.
    data_tests:
      - unique_key:
          name: corrected_comparisons_has_one_row_per_key
          arguments:
            columns: [x_cell_id, y_cell_id, measure]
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
      - name: vs_actor_model
        description: "{{ doc('vs_actor_model') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: vs_cell_id
        description: "{{ doc('vs_cell_id') }}"
      - name: x_cell_id
        description: The cell X.
      - name: y_cell_id
        description: The cell Y.
      - name: measure
        description: "{{ doc('measure') }}"
      - name: n
        description: Problems that both have.
      - name: n_trusted
        description: Those with a trusted grade, on the side that has fewer.
      - name: n_units
        description: >-
          The independent units among those: clusters, or problems that stand alone.
      - name: n_more_needed
        description: How many more units need a trusted grade before there is a correction.
      - name: judge_delta
        description: Y less X by the judge, as in `comparisons`.
      - name: judge_verdict
        description: Its verdict there.
      - name: trusted_delta
        description: Y less X by the trusted grades alone.
      - name: delta
        description: The corrected difference, Y less X. Null with too few trusted grades.
      - name: interval_low
        description: Lower limit of its 95% interval.
      - name: interval_high
        description: Upper limit of its 95% interval.
      - name: p
        description: The paired test's two-sided p-value.
      - name: p_holm
        description: The same, after Holm's correction over the corrected pairs of its family.
      - name: verdict
        description: As in `comparisons`. Null with too few trusted grades.
      - name: changes_verdict
        description: >-
          Whether the verdict differs from the judge's, and not only because the interval is wider:
          it finds a winner, rules out the judge's difference, or takes away over half of it.
      - name: weight
        description: How much the judge is relied on, from 0 (the trusted grades alone) to 1.
      - name: family_size
        description: "{{ doc('family_size') }}"
      - name: lower_is_better
        description: "{{ doc('lower_is_better') }}"
      - name: smallest_effect
        description: "{{ doc('smallest_effect') }}"
      - name: pair_order
        description: The order of pairs, as in `comparisons`.
      - name: measure_order
        description: "{{ doc('measure_order') }}"
