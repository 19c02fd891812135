models:
  - name: sample_sizes
    description: >-
      One row per pair of `comparisons`, measure with a range, and number of repeats, with the
      problems that a new study of the two would need. Logs without repeats have a row for 1 only.
    data_tests:
      - unique_key:
          name: sample_sizes_has_one_row_per_key
          arguments:
            columns: [x_cell_id, y_cell_id, measure, repeats]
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
      - name: measure
        description: "{{ doc('measure') }}"
      - name: repeats
        description: "Runs of each problem on each side: 1, 2, 3, 5 or 10."
      - name: n_needed
        description: Problems that give 80% power for a difference of `smallest_effect`.
      - name: smallest_effect
        description: "{{ doc('smallest_effect') }}"
      - name: n
        description: Problems on which both cells have the measure now.
      - name: is_simulated
        description: "{{ doc('is_simulated') }}"
      - name: x_cell_id
        description: The cell X.
      - name: y_cell_id
        description: The cell Y.
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: vs_cell_id
        description: "{{ doc('vs_cell_id') }}"
