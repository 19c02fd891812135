models:
  - name: trajectories
    description: >-
      One row per run of a team on a problem, whether or not it was graded. What a format does not
      log is null, never 0 or false.
    data_tests:
      - unique_key:
          name: trajectories_has_one_row_per_key
          arguments:
            columns: [trajectory_id]
    columns:
      - name: trajectory_id
        data_type: string
        description: "{{ doc('trajectory_id') }}"
        constraints: [{type: not_null}]
      - name: trajectory_key
        data_type: string
        description: "{{ doc('trajectory_key') }}"
      - name: collection
        data_type: string
        description: "{{ doc('collection') }}"
        constraints: [{type: not_null}]
      - name: benchmark_id
        data_type: string
        description: "{{ doc('benchmark_id') }}"
        constraints: [{type: not_null}]
      - name: actor_model
        data_type: string
        description: "{{ doc('actor_model') }}"
        constraints: [{type: not_null}]
      - name: arm
        data_type: string
        description: "{{ doc('arm') }}"
        constraints: [{type: not_null}]
      - name: cell_id
        data_type: string
        description: "{{ doc('cell_id') }}"
        constraints: [{type: not_null}]
      - name: problem_uid
        data_type: string
        description: "{{ doc('problem_uid') }}"
        constraints: [{type: not_null}]
      - name: replicate
        data_type: bigint
        description: Which independent repeat of the problem this is, from 0.
        constraints: [{type: not_null}]
      - name: source_format
        data_type: string
        description: The format that the run was read from.
        constraints: [{type: not_null}]
      - name: source_file
        data_type: string
        description: "{{ doc('source_file') }}"
        constraints: [{type: not_null}]
        data_tests:
          - relationships:
              arguments: {to: ref('source_files'), field: source_file}
      - name: source_line
        data_type: bigint
        description: "{{ doc('source_line') }}"
      - name: is_simulated
        data_type: boolean
        description: "{{ doc('is_simulated') }}"
      - name: actor_model_full
        data_type: string
        description: The actor as logged, with its vendor.
      - name: evaluator_model
        data_type: string
        description: The model that gave the verdicts.
      - name: domain
        data_type: string
        description: The subject of the problem.
      - name: run_id
        data_type: string
        description: "{{ doc('run_id') }}"
      - name: config_version
        data_type: string
        description: "{{ doc('config_version') }}"
      - name: judged
        data_type: boolean
        description: >-
          Whether the run has a verdict. Null if it logs neither its verdicts nor a grade.
      - name: graded
        data_type: boolean
        description: Whether the run was judged and has a final grade.
        constraints: [{type: not_null}]
      - name: attrition
        data_type: boolean
        description: Whether the run lacks a grade that it should have.
      - name: attrition_cause
        data_type: string
        description: >-
          Why it is ungraded; `not_logged` if the logs do not say. Null for graded runs. A run that
          has no pass or fail by design has one only if the logs say why it was not scored.
      - name: first_pass_correct
        data_type: bigint
        description: >-
          1 if the first pass was right, 0 if it was wrong or its verdict unreadable. Null without
          one.
      - name: first_pass_wrong
        data_type: boolean
        description: >-
          Whether the run was judged and its first pass wrong. The Roles release's Parquet also
          requires a grade, which drops runs that died later. Null where no first pass is logged.
      - name: final_correct_prereg
        data_type: bigint
        description: >-
          1 if the run ended right, else 0; an ungraded run counts as wrong. The primary outcome.
          Null only where `is_score_only`.
      - name: final_correct_asgraded
        data_type: bigint
        description: The logged grade, null if there is none. For sensitivity checks only.
      - name: outcome
        data_type: string
        description: >-
          With a first pass, `held`, `lost`, `recovered` or `unrecovered`. Graded without one,
          `passed` or `failed`. Otherwise `unjudged`.
        constraints: [{type: not_null}]
      - name: stopping_condition
        data_type: string
        description: Why the run ended, as logged.
      - name: hard_failure
        data_type: string
        description: Why the protocol aborted the run, if it did.
      - name: failed_hard
        data_type: boolean
        description: Whether the protocol aborted the run.
      - name: exhausted
        data_type: boolean
        description: Whether the run died because a turn's regenerations ran out.
      - name: error
        config: {meta: {free_text: true}}
        data_type: string
        description: The logged error.
      - name: cycles
        data_type: bigint
        description: Cycles of the loop that the run used.
      - name: rounds_used
        data_type: bigint
        description: Outer rounds that the run used.
      - name: actor_calls
        data_type: bigint
        description: The team's calls of models, by the same rule as `input_tokens`.
      - name: retries
        data_type: bigint
        description: Calls repeated because of the infrastructure, not because of feedback.
      - name: verdict_budget
        data_type: bigint
        description: The most verdicts that the run was allowed.
      - name: call_budget
        data_type: bigint
        description: The most actor calls that the run was allowed.
      - name: submissions
        data_type: bigint
        description: Verdicts that the run got.
      - name: evaluator_calls
        data_type: bigint
        description: >-
          The same as `submissions`. It is not the logged count, which includes failed calls.
      - name: first_passing_verdict
        data_type: bigint
        description: The number of the first verdict that passed, from 1. Null if none did.
      - name: second_verdict_passed
        data_type: boolean
        description: Whether the second verdict passed. Null without one.
      - name: n_role_messages
        data_type: bigint
        description: The run's rows in `messages`, rejected ones included.
      - name: n_enforcement_events
        data_type: bigint
        description: The run's rows in `enforcement_events`.
      - name: n_regeneration_rejects
        data_type: bigint
        description: Attempts that validation rejected.
      - name: n_boundary_rejections
        data_type: bigint
        description: Rejections for leaving the role.
      - name: n_regenerated
        data_type: bigint
        description: Rejected attempts that were tried again.
      - name: reviewer_first_route
        data_type: string
        description: Where the first review sent the work.
      - name: reviewer_never_declines
        data_type: boolean
        description: Whether every review approved. Null without a review.
      - name: n_approvals
        data_type: bigint
        description: Reviews that approved. Null without a review.
      - name: n_declines
        data_type: bigint
        description: Reviews that sent the work back. Null without a review.
      - name: feedback_in_prompt
        data_type: boolean
        description: >-
          Whether any message is flagged as having the evaluator's feedback in its prompt.
      - name: history_only_prompts
        data_type: boolean
        description: >-
          Whether the shared history alone explains the length of every prompt, so that no feedback
          entered one. Null unless a message follows a failing verdict.
      - name: functional_collapse
        data_type: boolean
        description: >-
          Whether each of the first three messages opens a box. Null with fewer than three.
      - name: unanimous_first_pass
        data_type: boolean
        description: >-
          Whether the last boxed answers of the first three messages are equal once normalized. Null
          if one has none.
      - name: byte_duplicate_opening
        data_type: boolean
        description: Whether two of the first three responses have the same hash.
      - name: frozen_answer
        data_type: boolean
        description: Whether the messages state at most one distinct answer.
      - name: n_distinct_answers
        data_type: bigint
        description: Distinct normalized answers in the run's messages.
      - name: final_answer_held
        config: {meta: {free_text: true}}
        data_type: string
        description: The answer that the team held at the end, as logged.
      - name: last_submitted_answer
        config: {meta: {free_text: true}}
        data_type: string
        description: The answer that was last sent to the evaluator, as logged.
      - name: held_equals_gold
        data_type: boolean
        description: Whether the held answer equals gold once normalized. Null if either is missing.
      - name: f18_mismatch
        data_type: boolean
        description: >-
          Whether the held and last submitted answers differ once normalized. It follows the
          treatment, so never filter a contrast on it.
      - name: f18_under_credited
        data_type: boolean
        description: >-
          Whether they differ, the held one equals gold and the run scored 0. Null without gold.
      - name: in_f18_control
        data_type: boolean
        description: >-
          Whether the run is graded, has gold and holds the answer that it last submitted.
      - name: violates_f18_control
        data_type: boolean
        description: >-
          For a control run that submitted the gold answer, whether it scored 0. Otherwise null.
      - name: f13_n_low_chars_per_sec
        data_type: bigint
        description: Messages with too little text for their latency.
      - name: input_tokens
        data_type: bigint
        description: >-
          Tokens that the team sent, cached ones included. It is the sum of its `model_calls` where
          they are all there, else the tool's own total, else null, and never a partial sum.
      - name: output_tokens
        data_type: bigint
        description: Tokens that the team wrote, reasoning included, by the same rule.
      - name: cost_usd
        data_type: double
        description: >-
          US dollars, by that rule. A 0 beside tokens (or, where those are not logged, beside calls
          or messages) means that the harness had no price, and is null.
      - name: wall_time_s
        data_type: double
        description: Seconds that the run took.
      - name: started_at
        data_type: timestamp
        description: When the run started, in UTC.
      - name: ended_at
        data_type: timestamp
        description: When the run ended, in UTC.
      - name: problem_fingerprint
        data_type: string
        description: A hash of the problem's text where logged, and else of the first user message.
      - name: cluster_id
        data_type: string
        description: The group of problems, such as a passage, on which this one depends.
      - name: other_input_tokens
        data_type: bigint
        description: Tokens sent to models outside the team, such as a simulated user or a judge.
      - name: other_output_tokens
        data_type: bigint
        description: Tokens that models outside the team wrote.
      - name: is_score_only
        data_type: boolean
        description: >-
          Whether its evaluation gives scores but no pass or fail. Such a run is neither graded nor
          attrition, and is left out of accuracy.
        constraints: [{type: not_null}]
      - name: other_cost_usd
        data_type: double
        description: What models outside the team cost, where that is logged apart from `cost_usd`.
      - name: n_tool_calls
        data_type: bigint
        description: >-
          Its rows in `tool_calls`. With none it is 0 if the run has a transcript and other runs of
          its format and benchmark log tool calls, and otherwise null.
      - name: n_tool_errors
        data_type: bigint
        description: Tool calls that the log marks as failed. Null if none of them has a status.
      - name: n_handoffs
        data_type: bigint
        description: >-
          Times that one agent's message follows another's. Agents that answer side by side in
          rounds have none.
      - name: has_loop
        data_type: boolean
        description: >-
          Whether an agent sent the same message, and got the same tool results, three times or
          more. Blank messages and thoughts do not count. Null if no agent's text is logged.
      - name: text_caveat
        data_type: string
        description: "{{ doc('text_caveat') }}"
      - name: gold_answer
        data_type: string
        config: {meta: {free_text: true}}
        description: The right answer, from the log or from `gold/`.
      - name: unmet_checks
        data_type: string
        config: {meta: {free_text: true}}
        description: The grader's checks or tests that a failed run did not meet, one on each line.
