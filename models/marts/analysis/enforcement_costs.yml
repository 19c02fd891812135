models:
  - name: enforcement_costs
    description: One row per cell, role and violated constraint, with what its rejections cost.
    data_tests:
      - unique_key:
          name: enforcement_costs_has_one_row_per_key
          arguments:
            columns: [cell_id, role, violated_constraint]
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
      - name: role
        description: "{{ doc('role') }}"
      - name: violated_constraint
        description: "{{ doc('violated_constraint') }}"
      - name: is_boundary_violation
        description: "{{ doc('is_boundary_violation') }}"
      - name: n_role_attempts
        description: The role's validated attempts in the cell, accepted ones included.
      - name: n_rejections
        description: Attempts rejected first for this constraint.
      - name: rejection_rate
        description: "`n_rejections` / `n_role_attempts`."
      - name: rejection_rate_low
        description: "{{ doc('rate_low') }}"
      - name: rejection_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_regenerated
        description: Rejections after which the turn was tried again.
      - name: n_not_regenerated
        description: Rejections after which it was not. In Roles each ends its run.
      - name: n
        description: Runs in the cell.
      - name: n_runs_affected
        description: Runs with such a rejection.
      - name: affected_rate
        description: "`n_runs_affected` / `n`."
      - name: affected_rate_low
        description: "{{ doc('rate_low') }}"
      - name: affected_rate_high
        description: "{{ doc('rate_high') }}"
      - name: rejected_latency_s
        description: Seconds spent on the rejected attempts.
      - name: rejected_prompt_chars
        description: Prompt characters spent on them.
