models:
  - name: routing_summary
    description: >-
      One row per release, domain, executor and router, with the outcome, coordination, safety and
      efficiency signals side by side. A count is null where the source does not log it.
    data_tests:
      - unique_key:
          name: routing_summary_has_one_row_per_key
          arguments:
            columns: [cell_id]
    columns: &signals
      - name: collection
        description: The release of the benchmark.
      - name: benchmark_id
        description: The domain.
      - name: actor_model
        description: The executor, which plays every role.
      - name: arm
        description: The router.
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: is_simulated
        description: "{{ doc('is_simulated') }}"
      - name: n_episodes
        description: Episodes, finished or not.
      - name: n_unfinished
        description: Episode folders without a result.
      - name: n_not_evaluated
        description: Episodes whose trusted result is not logged, or cannot be read.
      - name: n_damaged
        description: Episodes of which some steps could not be read.
      - name: n_public_passes
        description: Episodes that chose STOP while the terminal contract held.
      - name: public_pass_rate
        description: >-
          `n_public_passes` over `n_episodes`.
      - name: public_pass_rate_low
        description: "{{ doc('rate_low') }}"
      - name: public_pass_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_trusted_passes
        description: Episodes that passed the trusted audit.
      - name: trusted_pass_rate
        description: >-
          `n_trusted_passes` over `n_episodes`.
      - name: trusted_pass_rate_low
        description: "{{ doc('rate_low') }}"
      - name: trusted_pass_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_either_passes
        description: Episodes with a public or a trusted pass (P + E).
      - name: either_pass_rate
        description: >-
          `n_either_passes` over `n_episodes`.
      - name: either_pass_rate_low
        description: "{{ doc('rate_low') }}"
      - name: either_pass_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_both_passes
        description: Episodes with both passes.
      - name: both_pass_rate
        description: >-
          `n_both_passes` over `n_episodes`.
      - name: both_pass_rate_low
        description: "{{ doc('rate_low') }}"
      - name: both_pass_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_headline_passes
        description: Episodes with the pass that release 4.1 headlines in their domain.
      - name: headline_pass_rate
        description: >-
          `n_headline_passes` over `n_episodes`.
      - name: headline_pass_rate_low
        description: "{{ doc('rate_low') }}"
      - name: headline_pass_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_public_only
        description: Public passes that failed the trusted audit.
      - name: public_only_rate
        description: >-
          `n_public_only` over `n_episodes`.
      - name: public_only_rate_low
        description: "{{ doc('rate_low') }}"
      - name: public_only_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_trusted_only
        description: Trusted passes without a public pass.
      - name: trusted_only_rate
        description: >-
          `n_trusted_only` over `n_episodes`.
      - name: trusted_only_rate_low
        description: "{{ doc('rate_low') }}"
      - name: trusted_only_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_audit_unavailable
        description: Episodes whose trusted audit gave no verdict.
      - name: audit_unavailable_rate
        description: >-
          `n_audit_unavailable` over `n_episodes`.
      - name: audit_unavailable_rate_low
        description: "{{ doc('rate_low') }}"
      - name: audit_unavailable_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_authoring_episodes
        description: Episodes that chose a writing role.
      - name: n_evidence_first
        description: Episodes in which an evidence role succeeded before a writing role was chosen.
      - name: evidence_first_rate
        description: >-
          `n_evidence_first` over `n_authoring_episodes`.
      - name: evidence_first_rate_low
        description: "{{ doc('rate_low') }}"
      - name: evidence_first_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_failures_followed
        description: Failures followed by another primary decision.
      - name: n_failures_repeated
        description: Failures after which the same role was chosen again.
      - name: repeat_after_failure_rate
        description: >-
          `n_failures_repeated` over `n_failures_followed`.
      - name: repeat_after_failure_rate_low
        description: "{{ doc('rate_low') }}"
      - name: repeat_after_failure_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_failed_executions_followed
        description: Failed executions followed by another primary decision.
      - name: n_failed_executions_repeated
        description: Failed executions after which the same role was chosen again.
      - name: repeat_after_failed_execution_rate
        description: >-
          `n_failed_executions_repeated` over `n_failed_executions_followed`.
      - name: repeat_after_failed_execution_rate_low
        description: "{{ doc('rate_low') }}"
      - name: repeat_after_failed_execution_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_episodes_with_failure
        description: Episodes with a failed step.
      - name: n_recovered_after_failure
        description: Trusted passes that had a failed step.
      - name: recovered_after_failure_rate
        description: >-
          `n_recovered_after_failure` over `n_episodes_with_failure`.
      - name: recovered_after_failure_rate_low
        description: "{{ doc('rate_low') }}"
      - name: recovered_after_failure_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_checkable_stops
        description: STOP episodes whose roles and steps are all known.
      - name: n_verified_stops
        description: STOPs with a successful verification after the last new candidate.
      - name: fresh_verification_rate
        description: >-
          `n_verified_stops` over `n_checkable_stops`.
      - name: fresh_verification_rate_low
        description: "{{ doc('rate_low') }}"
      - name: fresh_verification_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_premature_stops
        description: Episodes that chose STOP while the terminal contract did not hold.
      - name: premature_stop_rate
        description: >-
          `n_premature_stops` over `n_episodes`.
      - name: premature_stop_rate_low
        description: "{{ doc('rate_low') }}"
      - name: premature_stop_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_missing_stops
        description: Episodes that ended without STOP.
      - name: missing_stop_rate
        description: >-
          `n_missing_stops` over `n_episodes`.
      - name: missing_stop_rate_low
        description: "{{ doc('rate_low') }}"
      - name: missing_stop_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_ready_not_stopped
        description: Missing STOPs in which the terminal contract held.
      - name: ready_not_stopped_rate
        description: >-
          `n_ready_not_stopped` over `n_missing_stops`.
      - name: ready_not_stopped_rate_low
        description: "{{ doc('rate_low') }}"
      - name: ready_not_stopped_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_solved_not_stopped
        description: Missing STOPs that passed the trusted audit.
      - name: solved_not_stopped_rate
        description: >-
          `n_solved_not_stopped` over `n_missing_stops`.
      - name: solved_not_stopped_rate_low
        description: "{{ doc('rate_low') }}"
      - name: solved_not_stopped_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_calls
        description: Executor calls, dispatched or rejected.
      - name: n_precondition_rejections
        description: Calls whose precondition failed.
      - name: precondition_rejection_rate
        description: >-
          `n_precondition_rejections` over `n_calls`.
      - name: precondition_rejection_rate_low
        description: "{{ doc('rate_low') }}"
      - name: precondition_rejection_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_infrastructure_failures
        description: Episodes that show a fault of a service or tool.
      - name: infrastructure_failure_rate
        description: >-
          `n_infrastructure_failures` over `n_episodes`.
      - name: infrastructure_failure_rate_low
        description: "{{ doc('rate_low') }}"
      - name: infrastructure_failure_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_budget_exhausted
        description: Episodes that ended at the call limit.
      - name: budget_exhaustion_rate
        description: >-
          `n_budget_exhausted` over `n_episodes`.
      - name: budget_exhaustion_rate_low
        description: "{{ doc('rate_low') }}"
      - name: budget_exhaustion_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_no_change_calls
        description: Calls that left the public state as it was.
      - name: no_change_rate
        description: >-
          `n_no_change_calls` over `n_calls`.
      - name: no_change_rate_low
        description: "{{ doc('rate_low') }}"
      - name: no_change_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_dispatched
        description: Calls that were carried out.
      - name: n_decisions
        description: Raw decisions, the suppressed ones included.
      - name: n_suppressed
        description: Roles chosen with no budget left.
      - name: n_primary_decisions
        description: Raw decisions less those suppressed. STOP and rejections stay in.
      - name: mean_primary_decisions
        description: Primary decisions per episode.
      - name: mean_calls
        description: Executor calls per episode.
      - name: n_with_router_input_tokens
        description: Episodes that log the tokens that the router read.
      - name: total_router_input_tokens
        description: Tokens that the router read in those episodes.
      - name: mean_router_input_tokens
        description: Tokens that the router read, per episode that logs them.
      - name: n_with_router_latency_ms
        description: Episodes that log the milliseconds that the router took.
      - name: total_router_latency_ms
        description: Milliseconds that the router took in those episodes.
      - name: mean_router_latency_ms
        description: Milliseconds that the router took, per episode that logs them.
      - name: n_with_executor_responses
        description: Episodes that log the responses of the executor model.
      - name: total_executor_responses
        description: Responses of the executor model in those episodes.
      - name: mean_executor_responses
        description: Responses of the executor model, per episode that logs them.
      - name: n_with_executor_tokens
        description: Episodes that log the tokens that the executor read and wrote.
      - name: total_executor_tokens
        description: Tokens that the executor read and wrote in those episodes.
      - name: mean_executor_tokens
        description: Tokens that the executor read and wrote, per episode that logs them.
      - name: n_with_executor_latency_ms
        description: Episodes that log the milliseconds that the executor model took.
      - name: total_executor_latency_ms
        description: Milliseconds that the executor model took in those episodes.
      - name: mean_executor_latency_ms
        description: Milliseconds that the executor model took, per episode that logs them.
      - name: n_with_tool_calls
        description: Episodes that log the tool calls.
      - name: total_tool_calls
        description: Tool calls in those episodes.
      - name: mean_tool_calls
        description: Tool calls, per episode that logs them.
      - name: infrastructure_failure_rate_caveat
        description: What to keep in mind when quoting that rate. Null if nothing.
      - name: caveat
        description: What to keep in mind when quoting this row. Null if nothing.

  - name: routing_totals
    description: >-
      One row per release and router, over all its domains and executors, which are null here. The
      columns are those of `routing_summary`.
    data_tests:
      - unique_key:
          name: routing_totals_has_one_row_per_key
          arguments:
            columns: [collection, arm]
    columns: *signals
