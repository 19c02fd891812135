models:
  - name: factor_effects
    description: >-
      One row per collection, benchmark, measure and main effect or two-way interaction. A design in
      which some combination of levels has no run gives no row.
    data_tests:
      - unique_key:
          name: factor_effects_has_one_row_per_key
          arguments:
            columns: [effect_order, measure]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: The actor. Null where there are several, which makes it a factor.
      - name: arm
        description: Always null, since an effect spans arms.
      - name: vs_collection
        description: "{{ doc('no_other_side') }}"
      - name: vs_arm
        description: "{{ doc('no_other_side') }}"
      - name: vs_actor_model
        description: "{{ doc('no_other_side') }}"
      - name: measure
        description: "{{ doc('measure') }}"
      - name: factor
        description: >-
          A declared factor, or `actor_model`; or `arm`, where several actors ran and no factor is
          declared.
      - name: level
        description: Its level X. `(not set)` stands for cells that do not log the factor.
      - name: vs_level
        description: Its level Y.
      - name: with_factor
        description: The other factor of an interaction. Null for a main effect.
      - name: with_level
        description: The level X of that factor.
      - name: with_vs_level
        description: Its level Y.
      - name: n
        description: Problems on which every cell of the effect has the measure.
      - name: delta
        description: >-
          `vs_level` less `level`, averaged evenly over the other factors' levels. For an
          interaction, that effect at `with_vs_level` less that effect at `with_level`.
      - name: interval_low
        description: "{{ doc('comparison_interval_low') }}"
      - name: interval_high
        description: Upper end of that interval.
      - name: p
        description: Two-sided p, by `method`, not adjusted. Null for a single unit.
      - name: method
        description: >-
          `paired_t`, or `sign` where the problems' contrasts do not vary.
      - name: n_units
        description: "{{ doc('n_units') }}"
      - name: n_cells
        description: Cells that the effect involves.
      - name: is_primary
        description: "{{ doc('is_primary') }}"
      - name: lower_is_better
        description: "{{ doc('lower_is_better') }}"
      - name: is_simulated
        description: "{{ doc('is_simulated') }}"
      - name: effect_order
        description: The order in which to show effects, with main effects first.
      - name: measure_order
        description: "{{ doc('measure_order') }}"
      - name: is_significant
        description: Whether `p`, which is not adjusted, is significant.
      - name: cell_id
        description: Always null, since an effect spans cells.
