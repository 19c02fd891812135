models:
  - name: comparisons
    description: >-
      One row per pair of cells of a benchmark and measure, paired on the problems that both have it
      on. The cells may differ in arm, actor or collection; `collection`, `actor_model` and `arm`
      name X. Past `max_cells_compared_in_pairs` cells, each meets only its baselines, its
      neighbours in rank, and the other cells of its actor unless they too are that many.
    data_tests:
      - unique_key:
          name: comparisons_has_one_row_per_key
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
      - name: measure
        description: "{{ doc('measure') }}"
      - name: n
        description: Problems on which both cells have the measure.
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
          `p` adjusted by Holm's method within `holm_family`.
      - name: method
        description: "{{ doc('comparison_method') }}"
      - name: verdict
        description: "{{ doc('comparison_verdict') }}"
      - name: caveat
        description: Why the row must not be quoted as it stands.
      - name: x_only
        description: "{{ doc('comparison_x_only') }}"
      - name: y_only
        description: "{{ doc('comparison_y_only') }}"
      - name: n_units
        description: "{{ doc('n_units') }}"
      - name: n_x_problems
        description: Problems on which X has the measure, shared or not.
      - name: n_y_problems
        description: The same for Y.
      - name: n_x_runs
        description: The runs of X that have the measure on the `n` problems.
      - name: n_y_runs
        description: The same for Y.
      - name: holm_family
        description: >-
          The pairs of one benchmark and measure that ask the same question: the arms of one actor,
          the actors in one arm, or the rest.
      - name: holm_family_size
        description: The same as `family_size`.
      - name: measure_kind
        description: "{{ doc('measure_kind') }}"
      - name: is_primary
        description: "{{ doc('is_primary') }}"
      - name: lower_is_better
        description: "{{ doc('lower_is_better') }}"
      - name: range_low
        description: "{{ doc('range_low') }}"
      - name: range_high
        description: "{{ doc('range_high') }}"
      - name: smallest_effect
        description: "{{ doc('smallest_effect') }}"
      - name: is_with_baseline
        description: >-
          Whether X is a baseline of Y, which is the first cell of their benchmark, of Y's actor in
          it, or of that actor in Y's collection. A declared baseline comes first.
      - name: are_neighbours
        description: Whether the cells are next to each other in rank on `pass` or a score.
      - name: is_simulated
        description: "{{ doc('is_simulated') }}"
      - name: x_cell_id
        description: The cell X.
      - name: y_cell_id
        description: The cell Y.
      - name: pair_order
        description: The order in which to show pairs.
      - name: measure_order
        description: "{{ doc('measure_order') }}"
      - name: family_size
        description: "{{ doc('family_size') }}"
      - name: degrees_of_freedom
        description: "{{ doc('degrees_of_freedom') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: vs_cell_id
        description: "{{ doc('vs_cell_id') }}"
