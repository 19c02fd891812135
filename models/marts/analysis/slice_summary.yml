models:
  - name: slice_summary
    description: >-
      One row per pair of cells with a baseline, measure and slice name, on whether the delta
      differs between its values.
    data_tests:
      - unique_key:
          name: slice_summary_has_one_row_per_key
          arguments:
            columns: [x_cell_id, y_cell_id, measure, slice_name]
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
      - name: slice_name
        description: A property of problems, such as their subject.
      - name: n
        description: Shared problems that have a value of the slice.
      - name: n_slices
        description: Its values among them.
      - name: n_slices_higher
        description: Values on which the mean of Y is above that of X.
      - name: n_slices_lower
        description: Values on which it is below.
      - name: x_mean_over_problems
        description: The mean of X when every problem weighs the same.
      - name: y_mean_over_problems
        description: The same for Y.
      - name: delta_over_problems
        description: Y less X when every problem weighs the same.
      - name: x_mean_over_slices
        description: The mean of X when every value of the slice weighs the same.
      - name: y_mean_over_slices
        description: The same for Y.
      - name: delta_over_slices
        description: Y less X when every value of the slice weighs the same.
      - name: p_slices_differ
        description: >-
          The p of a one-way analysis of variance of the units' differences. Null unless there are
          several values, and more units than values.
      - name: is_simulated
        description: "{{ doc('is_simulated') }}"
      - name: x_cell_id
        description: The cell X, a baseline of Y.
      - name: y_cell_id
        description: The cell Y.
      - name: slices_differ
        description: Whether `p_slices_differ` is significant.
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: vs_cell_id
        description: "{{ doc('vs_cell_id') }}"
