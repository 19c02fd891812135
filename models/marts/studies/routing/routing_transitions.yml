models:
  - name: routing_transitions
    description: >-
      One row per cell and pair of roles that were dispatched one after the other.
    data_tests:
      - unique_key:
          name: routing_transitions_has_one_row_per_key
          arguments:
            columns: [cell_id, from_role, to_role]
    columns:
      - name: collection
        description: The release of the benchmark.
      - name: benchmark_id
        description: The domain.
      - name: actor_model
        description: The executor, which plays every role.
      - name: arm
        description: The router.
      - name: from_role
        description: The earlier role.
      - name: to_role
        description: The role dispatched next.
      - name: n_transitions
        description: How often this pair occurs.
      - name: n_from_role
        description: All transitions from the earlier role.
      - name: transition_rate
        description: The share of those that go to this role.
      - name: transition_rate_low
        description: "{{ doc('rate_low') }}"
      - name: transition_rate_high
        description: "{{ doc('rate_high') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
