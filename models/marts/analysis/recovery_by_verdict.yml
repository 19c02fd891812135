models:
  - name: recovery_by_verdict
    description: One row per cell and verdict after the first, over runs with a wrong first pass.
    data_tests:
      - unique_key:
          name: recovery_by_verdict_has_one_row_per_key
          arguments:
            columns: [cell_id, verdict_number]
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
      - name: verdict_number
        description: Which verdict, from 2.
      - name: n_reached
        description: Runs that got this verdict without having passed before.
      - name: n_passed
        description: Those that passed it.
      - name: pass_rate
        description: "`n_passed` / `n_reached`."
      - name: pass_rate_low
        description: "{{ doc('rate_low') }}"
      - name: pass_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_first_pass_wrong
        description: "{{ doc('n_first_pass_wrong') }}"
      - name: n_passed_so_far
        description: Runs that passed this verdict or an earlier one.
      - name: cumulative_recovery_rate
        description: "`n_passed_so_far` / `n_first_pass_wrong`."
      - name: cumulative_recovery_rate_low
        description: "{{ doc('rate_low') }}"
      - name: cumulative_recovery_rate_high
        description: "{{ doc('rate_high') }}"
