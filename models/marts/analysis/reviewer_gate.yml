models:
  - name: reviewer_gate
    description: >-
      One row per cell, on how the reviewer treated runs with a wrong first pass. Only an approval
      leads to a verdict, so this is what limits recovery.
    data_tests:
      - unique_key:
          name: reviewer_gate_has_one_row_per_key
          arguments:
            columns: [cell_id]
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
      - name: n_first_pass_wrong
        description: "{{ doc('n_first_pass_wrong') }}"
      - name: n_reviewed
        description: Those with at least one review.
      - name: n_first_turn_approved
        description: Those approved at the first review.
      - name: first_turn_approval_rate
        description: "`n_first_turn_approved` / `n_reviewed`."
      - name: first_turn_approval_rate_low
        description: "{{ doc('rate_low') }}"
      - name: first_turn_approval_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_never_declined
        description: Those in which every review approved.
      - name: never_declines_rate
        description: "`n_never_declined` / `n_reviewed`."
      - name: never_declines_rate_low
        description: "{{ doc('rate_low') }}"
      - name: never_declines_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_never_approved
        description: Those in which no review approved.
      - name: total_approvals
        description: Their approving reviews.
      - name: wrong_mean_approvals
        description: "`total_approvals` / `n_reviewed`."
      - name: total_declines
        description: Their declining reviews.
      - name: wrong_mean_declines
        description: "`total_declines` / `n_reviewed`."
      - name: n_fail_cycle_reviews
        description: Their reviews that directly follow an approval, and so a failed verdict.
      - name: n_fail_cycle_approvals
        description: Approvals among those.
      - name: fail_cycle_approval_rate
        description: "`n_fail_cycle_approvals` / `n_fail_cycle_reviews`."
      - name: fail_cycle_approval_rate_low
        description: "{{ doc('rate_low') }}"
      - name: fail_cycle_approval_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_free_cycle_reviews
        description: Their other reviews after the first approval.
      - name: n_free_cycle_approvals
        description: Approvals among those.
      - name: free_cycle_approval_rate
        description: "`n_free_cycle_approvals` / `n_free_cycle_reviews`."
      - name: free_cycle_approval_rate_low
        description: "{{ doc('rate_low') }}"
      - name: free_cycle_approval_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_resubmitted
        description: Runs with a wrong first pass and a second verdict.
      - name: n_second_verdict_passed
        description: Those that passed it.
      - name: second_verdict_pass_rate
        description: "`n_second_verdict_passed` / `n_resubmitted`."
      - name: second_verdict_pass_rate_low
        description: "{{ doc('rate_low') }}"
      - name: second_verdict_pass_rate_high
        description: "{{ doc('rate_high') }}"
