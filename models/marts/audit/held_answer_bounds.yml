models:
  - name: held_answer_bounds
    description: >-
      One row per cell that logs held and submitted answers, with an F18 bound that needs no gold.
      It trusts the evaluator, and misses a right answer that no run submitted. `f18_bounds` has the
      bounds from gold.
    data_tests:
      - unique_key:
          name: held_answer_bounds_has_one_row_per_key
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
      - name: n_recovered
        description: "{{ doc('n_recovered') }}"
      - name: n_passed_elsewhere
        description: >-
          Runs with a wrong first pass that scored 0 while holding an ungraded answer which the
          evaluator passed on the same problem, in any cell.
      - name: recovery_if_passed_elsewhere
        description: Recovery with those runs counted as recovered.
