models:
  - name: slice_comparisons
    description: >-
      One row per pair of cells with a baseline, measure and slice value: `comparisons` on the
      problems of that slice. It is exploratory. A slice with a single value, or with more than both
      ten values and one for every two problems, is left out.
    data_tests:
      - unique_key:
          name: slice_comparisons_has_one_row_per_key
          arguments:
            columns: [x_cell_id, y_cell_id, measure, slice_name, slice_value]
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
      - name: slice_value
        description: The value that these problems have.
      - name: n
        description: Problems of the slice on which both cells have the measure.
      - name: x_mean
        description: "{{ doc('x_mean') }}"
      - name: y_mean
        description: "{{ doc('y_mean') }}"
      - name: delta
        description: "{{ doc('comparison_delta') }}"
      - name: interval_low
        description: "{{ doc('comparison_interval_low') }}"
      - name: interval_high
        description: Upper end of that interval.
      - name: p
        description: Two-sided p, by `method`. Null for a t-test or sign test of a single unit.
      - name: p_holm
        description: >-
          `p` adjusted by Holm's method over every slice of this pair and measure.
      - name: method
        description: "{{ doc('comparison_method') }}"
      - name: verdict
        description: "{{ doc('comparison_verdict') }}"
      - name: caveat
        description: That of the pair and measure in `comparisons`.
      - name: x_only
        description: "{{ doc('comparison_x_only') }}"
      - name: y_only
        description: "{{ doc('comparison_y_only') }}"
      - name: n_units
        description: "{{ doc('n_units') }}"
      - name: n_x_problems
        description: Problems of the slice on which X has the measure, shared or not.
      - name: n_y_problems
        description: The same for Y.
      - name: n_x_runs
        description: The runs of X that have the measure on the `n` problems.
      - name: n_y_runs
        description: The same for Y.
      - name: holm_family_size
        description: The same as `family_size`.
      - name: is_primary
        description: "{{ doc('is_primary') }}"
      - name: lower_is_better
        description: "{{ doc('lower_is_better') }}"
      - name: smallest_effect
        description: "{{ doc('smallest_effect') }}"
      - name: is_simulated
        description: "{{ doc('is_simulated') }}"
      - name: x_cell_id
        description: The cell X, a baseline of Y.
      - name: y_cell_id
        description: The cell Y.
      - name: pair_order
        description: The order in which to show pairs.
      - name: measure_order
        description: "{{ doc('measure_order') }}"
      - name: family_size
        description: "{{ doc('family_size') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: vs_cell_id
        description: "{{ doc('vs_cell_id') }}"
