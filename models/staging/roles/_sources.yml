sources:
  - name: roles_landing
    description: What intake landed from Roles traces and adjudications, laid out as in `landing`.
    tables:
      - name: roles_traces
        description: One record per line of a Roles trace file.
        columns:
          - &source_file {name: source_file, description: The file's path within the folder of logs.}
          - &record_number {name: record_number, description: The record's place in its file.}
          - &source_line {name: source_line, description: The line on which the record starts.}
          - name: record
            description: The run as JSON. Its three lists are split off, and `_lengths` has their lengths.
      - name: roles_traces_messages
        description: The items of each record's `messages`.
        columns:
          - *source_file
          - *record_number
          - &position {name: position, description: The item's place in its list.}
          - name: record
            description: The message as JSON, without its text.
          - name: text
            description: What the role wrote.
      - name: roles_traces_evaluator_history
        description: The items of each record's `evaluator_history`.
        columns:
          - *source_file
          - *record_number
          - *position
          - name: record
            description: The submitted answer and its verdict, as JSON.
      - name: roles_traces_regeneration_events
        description: The items of each record's `regeneration_events`.
        columns:
          - *source_file
          - *record_number
          - *position
          - name: record
            description: One validation of a role's output, as JSON.
      - name: roles_adjudication_keys
        description: Which run each adjudicated item is.
        columns:
          - *source_file
          - *record_number
          - *source_line
          - name: record
            description: The item's id and the run behind it, as JSON.
      - name: roles_adjudication_votes
        description: A model judge's votes.
        columns:
          - *source_file
          - *record_number
          - *source_line
          - name: record
            description: One vote on one item, as JSON.
      - name: roles_adjudication_items
        description: The transcripts that the judge saw.
        columns:
          - *source_file
          - *record_number
          - *source_line
          - name: record
            description: The item's id and its blinded transcript, as JSON.

  - name: roles_release
    description: >-
      The Roles authors' own Parquet tables, as intake landed them. Flags and counts are doubles,
      long text is its MD5 digest, and a column that could not be read is null. A column
      means what it does in our mart of the same rows, and `release_parity` compares the two.
    tables:
      - name: release_columns
        description: >-
          One row per file and faulty column. A file with no faulty column has one row without one.
        columns:
          - *source_file
          - &release_root {name: release_root, description: The path at which the release starts.}
          - &benchmark_id {name: benchmark_id, description: The benchmark that the file's folder stands for.}
          - name: table_name
            description: The authors' table that the file holds.
          - name: file_fault
            description: Why the file could not be read.
          - name: column_name
            description: The faulty column.
          - name: column_fault
            description: What is wrong with it.
      - name: release_texts
        description: One row per licence registry, notice and file of prompts, with its whole text.
        columns:
          - *source_file
          - *release_root
          - name: name
            description: The file's path within the release.
          - name: text
            description: Its whole text.
      - name: release_trajectories
        description: The rows of the authors' `trajectories`.
        columns:
          - *source_file
          - {name: trajectory_key, description: &theirs Their value.}
          - {name: problem_uid, description: *theirs}
          - {name: arm, description: *theirs}
          - {name: actor_model, description: *theirs}
          - {name: actor_model_full, description: *theirs}
          - {name: evaluator_model, description: *theirs}
          - {name: run_id, description: *theirs}
          - {name: config_version, description: *theirs}
          - {name: benchmark_id, description: *theirs}
          - {name: domain, description: *theirs}
          - {name: hard_failure, description: *theirs}
          - {name: stopping_condition, description: *theirs}
          - {name: error, description: *theirs}
          - {name: reviewer_first_route, description: *theirs}
          - {name: final_answer_held, description: &digest The MD5 digest of their value.}
          - {name: last_submitted_answer, description: *digest}
          - {name: graded, description: *theirs}
          - {name: attrition, description: *theirs}
          - {name: first_pass_correct, description: *theirs}
          - {name: first_pass_wrong, description: *theirs}
          - {name: final_correct_prereg, description: *theirs}
          - {name: final_correct_asgraded, description: *theirs}
          - {name: cycles, description: *theirs}
          - {name: rounds_used, description: *theirs}
          - {name: submissions, description: *theirs}
          - {name: evaluator_calls, description: *theirs}
          - {name: actor_calls, description: *theirs}
          - {name: retries, description: *theirs}
          - {name: n_role_messages, description: *theirs}
          - {name: n_regeneration_rejects, description: *theirs}
          - {name: wall_time_s, description: *theirs}
          - {name: reviewer_never_declines, description: *theirs}
          - {name: functional_collapse, description: *theirs}
          - {name: unanimous_first_pass, description: *theirs}
          - {name: frozen_answer, description: *theirs}
          - {name: n_distinct_answers, description: *theirs}
          - {name: f18_mismatch, description: *theirs}
          - {name: f18_under_credited, description: *theirs}
          - {name: f13_n_low_chars_per_sec, description: *theirs}
          - {name: started_at, description: *theirs}
          - {name: ended_at, description: *theirs}
      - name: release_role_messages
        description: The rows of the authors' `role_messages`.
        columns:
          - *source_file
          - {name: trajectory_key, description: *theirs}
          - {name: problem_uid, description: *theirs}
          - {name: arm, description: *theirs}
          - {name: actor_model, description: *theirs}
          - {name: role, description: *theirs}
          - {name: finish_reason, description: *theirs}
          - {name: route, description: *theirs}
          - {name: answer_owner_after_turn, description: *theirs}
          - {name: violated_constraint, description: *theirs}
          - {name: prompt_sha256_12, description: *theirs}
          - {name: response_sha256_12, description: *theirs}
          - {name: text, description: *digest}
          - {name: message_index, description: *theirs}
          - {name: outer_round, description: *theirs}
          - {name: inner_round, description: *theirs}
          - {name: attempt_index, description: *theirs}
          - {name: n_chars, description: *theirs}
          - {name: prompt_chars, description: *theirs}
          - {name: latency_s, description: *theirs}
          - {name: chars_per_sec, description: *theirs}
          - {name: rejected, description: *theirs}
          - {name: used_reasoning_fallback, description: *theirs}
          - {name: validation_ok, description: *theirs}
          - {name: timestamp, description: *theirs}
      - name: release_evaluator_calls
        description: The rows of the authors' `evaluator_calls`.
        columns:
          - *source_file
          - {name: trajectory_key, description: *theirs}
          - {name: problem_uid, description: *theirs}
          - {name: arm, description: *theirs}
          - {name: actor_model, description: *theirs}
          - {name: finish_reason, description: *theirs}
          - {name: candidate_raw, description: *digest}
          - {name: candidate_normalized, description: *digest}
          - {name: evaluator_raw, description: *digest}
          - {name: call_index, description: *theirs}
          - {name: verdict, description: *theirs}
          - {name: is_first_pass, description: *theirs}
          - {name: latency_s, description: *theirs}
          - {name: timestamp, description: *theirs}
      - name: release_enforcement_events
        description: The rows of the authors' `enforcement_events`.
        columns:
          - *source_file
          - {name: trajectory_key, description: *theirs}
          - {name: problem_uid, description: *theirs}
          - {name: arm, description: *theirs}
          - {name: actor_model, description: *theirs}
          - {name: role, description: *theirs}
          - {name: finish_reason, description: *theirs}
          - {name: violated_constraint, description: *theirs}
          - {name: validation_detail, description: *theirs}
          - {name: prompt_sha256_12, description: *theirs}
          - {name: rejected_output_truncated_2000chars, description: *digest}
          - {name: event_index, description: *theirs}
          - {name: outer_round, description: *theirs}
          - {name: inner_round, description: *theirs}
          - {name: attempt_index, description: *theirs}
          - {name: n_violations, description: *theirs}
          - {name: prompt_chars, description: *theirs}
          - {name: latency_s, description: *theirs}
          - {name: validation_ok, description: *theirs}
          - {name: was_rejected, description: *theirs}
          - {name: was_regenerated, description: *theirs}
          - {name: used_reasoning_fallback, description: *theirs}
          - {name: all_violations, description: *theirs}
          - {name: soft_signals, description: *theirs}
          - {name: timestamp, description: *theirs}
