models:
  - name: measure_summary
    description: >-
      One row per cell and measure of its benchmark, with the mean and its interval.
    data_tests:
      - unique_key:
          name: measure_summary_has_one_row_per_key
          arguments:
            columns: [cell_id, measure]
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
        description: "{{ doc('no_other_side') }}"
      - name: vs_arm
        description: "{{ doc('no_other_side') }}"
      - name: vs_actor_model
        description: "{{ doc('no_other_side') }}"
      - name: measure
        description: "{{ doc('measure') }}"
      - name: n_runs
        description: Runs logged in the cell.
      - name: n_measured
        description: "{{ doc('n_measured') }}"
      - name: n_problems
        description: Problems on which a run has the measure.
      - name: n_units
        description: "{{ doc('n_units') }}"
      - name: mean
        description: "{{ doc('measure_mean') }}"
      - name: interval_low
        description: "{{ doc('measure_interval_low') }}"
      - name: interval_high
        description: Upper end of that interval.
      - name: interval_method
        description: For `pass`, `wilson` or `clustered`, as in `cell_summary`. Otherwise `t`.
      - name: measure_kind
        description: "{{ doc('measure_kind') }}"
      - name: is_primary
        description: "{{ doc('is_primary') }}"
      - name: decides_pass
        description: Whether this is the score that was turned into the pass.
      - name: lower_is_better
        description: "{{ doc('lower_is_better') }}"
      - name: range_low
        description: "{{ doc('range_low') }}"
      - name: range_high
        description: "{{ doc('range_high') }}"
      - name: arm_label
        description: The arm's name for people, where one is known.
      - name: is_simulated
        description: "{{ doc('is_simulated') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: cell_order
        description: The order in which to show cells.
      - name: measure_order
        description: "{{ doc('measure_order') }}"
