models:
  - name: routing_role_calls
    description: >-
      One row per cell, role and outcome of its dispatched calls.
    data_tests:
      - unique_key:
          name: routing_role_calls_has_one_row_per_key
          arguments:
            columns: [cell_id, role, event_status]
    columns:
      - name: collection
        description: The release of the benchmark.
      - name: benchmark_id
        description: The domain.
      - name: actor_model
        description: The executor, which plays every role.
      - name: arm
        description: The router.
      - name: role
        description: The role dispatched.
      - name: role_kind
        description: >-
          Evidence, authoring, execution, verification, recovery or finalize. Null for STOP and for
          a role that the seed `routing_roles` lacks.
      - name: event_status
        description: >-
          How the call went, such as `success`, `failed`, `invalid_output` or `no_progress`.
          `ACTION_REJECTED` is a failed precondition, and `rejected` a tool that refused. Null if no
          call was made.
      - name: n_calls
        description: Calls of the role with this status.
      - name: n_role_calls
        description: All dispatched calls of the role.
      - name: outcome_rate
        description: The share of those with this status.
      - name: outcome_rate_low
        description: "{{ doc('rate_low') }}"
      - name: outcome_rate_high
        description: "{{ doc('rate_high') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
