models:
  - name: routing_decisions
    description: >-
      One row per choice of the router, with the event that it led to.
    data_tests:
      - unique_key:
          name: routing_decisions_has_one_row_per_key
          arguments:
            columns: [trajectory_id, step]
    columns:
      - name: trajectory_id
        description: "{{ doc('trajectory_id') }}"
      - name: collection
        description: The release of the benchmark.
      - name: benchmark_id
        description: The domain.
      - name: actor_model
        description: The executor, which plays every role.
      - name: arm
        description: The router.
      - name: problem_uid
        description: The packet.
      - name: run_id
        description: "{{ doc('run_id') }}"
      - name: step
        description: The place of the decision in its episode, from 1.
      - name: decision_id
        description: As logged. It recurs in every run of a packet.
      - name: role
        description: The role chosen, or STOP.
      - name: role_kind
        description: >-
          Evidence, authoring, execution, verification, recovery or finalize. Null for STOP and for
          a role that the seed `routing_roles` lacks.
      - name: writes_candidate
        description: Whether the role writes a new candidate.
      - name: budget_before
        description: Calls left when the router chose.
      - name: dispatch_status
        description: >-
          One of `dispatched`, `precondition_rejected`, `stop_handled` and `suppressed_by_budget`.
      - name: is_primary
        description: False only for a role chosen with no budget left.
      - name: spends_call
        description: Whether it was dispatched or rejected, either of which costs a call.
      - name: event_status
        description: >-
          How the call went, such as `success`, `failed`, `invalid_output` or `no_progress`.
          `ACTION_REJECTED` is a failed precondition, and `rejected` a tool that refused. Null if no
          call was made.
      - name: is_failure
        description: Whether the event status is other than `success`. Null without an event.
      - name: is_failed_execution
        description: Whether the candidate was run and failed, however the role codes that.
      - name: check_passed
        description: >-
          The verdict in the tool output, which can be false under the status `success`. Only run
          folders have it.
      - name: next_role
        description: The next primary choice. Null if there is none.
      - name: failure_repeated
        description: On a failure followed by a primary choice, whether that is the same role.
      - name: rejection_reasons
        description: Why the precondition failed. Only run folders have it.
      - name: infrastructure_failure
        description: Whether the event shows a fault of a service or tool.
      - name: state_changed
        description: Whether the public state changed. A change is not progress.
      - name: state_before_hash
        description: Hash of the public state before the call.
      - name: state_after_hash
        description: Hash of the public state after the call.
      - name: confidence
        description: As the router logs it. It is not the probability of the chosen action.
      - name: probabilities
        description: The probability of each action, as JSON. The explorer file lacks it.
      - name: router_input_tokens
        description: Tokens that the router read in this step. Null if not logged.
      - name: router_latency_ms
        description: Milliseconds that the router took in this step. Null if not logged.
      - name: executor_responses
        description: Responses of the executor model in this step. Null if not logged.
      - name: executor_tokens
        description: Tokens that the executor read and wrote in this step. Null if not logged.
      - name: executor_latency_ms
        description: Milliseconds that the executor model took in this step. Null if not logged.
      - name: tool_calls
        description: Tool calls in this step. Null if not logged.
      - name: cell_id
        description: "{{ doc('cell_id') }}"
