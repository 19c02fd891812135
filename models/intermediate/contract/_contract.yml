models:
  - name: int_staged_trajectories
    description: >-
      One row per run, from every format. The typed select is the staging contract: a format gives
      the columns that it logs, and the rest are null. Columns not described here mean what they do
      in `trajectories`.
    columns:
      - name: grade
        description: The final grade, 0 or 1. Null if there is none, or it is unreadable.
      - name: unreadable_grade
        description: The field and value of a grade or verdict that is neither a pass nor a fail.
      - name: unreadable_time
        description: The field and value of a start or end that is logged and cannot be read.
      - name: first_pass_logged
        description: Whether the protocol has a first pass and the record would show it.
      - name: pass_ends_run
        description: >-
          Whether a passing verdict ends the run, so that a right first pass cannot be lost.
      - name: answers_are_boxed
        description: Whether messages state answers in boxes. The text measures need this.
      - name: messages_logged
        description: Whether the record has a list of messages, even an empty one.
      - name: verdicts_logged
        description: Whether the record has a list of verdicts, even an empty one.
      - name: events_logged
        description: Whether the record has a list of validation attempts, even an empty one.
      - name: answers_logged
        description: Whether the format logs the answer held at the end.
      - name: problem_fingerprint
        description: The macro `fingerprint` of the question as the data set has it.
      - name: is_score_only
        description: Whether the run's evaluation gives scores but no pass or fail, by design.
      - name: failure_kind
        description: >-
          Why a graded run may have failed for a reason other than its answer, where the log says so
          apart from `error`: `cut_off`, `limit`, `empty_answer`, `judge_failed` or `sentinel_score`.
      - name: unmet_checks
        description: For a failed run, the grader's checks or tests that it did not meet.
      - name: other_model
        description: A model that answered in place of the one asked for.
      - name: is_replay
        description: Whether the replies came from a cache, so that the run is no new draw.
      - name: replies_are_samples
        description: Whether each reply was drawn apart from the others, so that none repeats one.
      - name: input_tokens
        description: >-
          The total that the tool itself states, as are `actor_calls`, `output_tokens`, `cost_usd`
          and the `other_` columns. No format adds up its calls: `int_run_totals` does.
      - name: lacks_calls
        description: Whether the log shows that some of the run's model calls are not in it.
      - name: lacks_settings
        description: Whether the file in which its tool logs settings is absent, so that none is known.
  - name: int_staged_model_calls
    description: >-
      One row per call of a model, with its tokens as they were logged. Columns not described here
      mean what they do in `model_calls`.
    columns:
      - name: total_tokens
        description: The log's own sum, which shows how it counts cached and reasoning tokens.
      - name: is_cache_apart
        description: Whether the log's convention is to leave cached tokens out of the input.
      - name: has_text
        description: Whether the reply says anything, so that 0 output tokens cannot be right.
  - name: int_staged_tool_calls
    description: One row per call of a tool, as in `tool_calls`.
  - name: int_staged_scores
    description: >-
      One row per run and score that its evaluation gives. `value` is null where the run lacks it,
      and `unreadable_value` is then what was logged in its place. The lowest `score_order` is the
      primary score. `decides_pass` marks the one that a threshold turns into the grade.
  - name: int_staged_labels
    description: One row per run and label, as in `run_labels`. A null value is no label.
  - name: int_staged_headlines
    description: >-
      One row per figure that a tool itself states for a cell, in the file `source_file`. The check
      `headline_mismatch` recomputes it from the runs. A row with no figure is not checkable.
    columns:
      - name: run_file
        description: If given, the figure covers only the cell's runs with this `source_file`.
      - name: run_id
        description: If given, and `run_file` is not, it covers only the runs with this id.
      - name: slice_name
        description: With `slice_value`, it covers only the runs in this slice.
      - name: score_name
        description: The score of which it is the mean. Null for the pass rate.
      - name: value
        description: The figure, a share and not a percentage. By default, the ratio of the next two.
      - name: numerator
        description: The passes, or the sum of scores, that the tool counted, if it says.
      - name: denominator
        description: What the tool divided by, if it says.
      - name: tolerance
        description: How far the tool's rounding may have moved it. By default, a millionth.
      - name: note
        description: A sentence on how the tool counts, shown if the figure differs.
      - name: check_name
        description: A name for the finding in place of `headline_mismatch`, from the format's seed.
  - name: int_staged_messages
    description: One row per message, from every format.
  - name: int_staged_evaluator_calls
    description: >-
      One row per verdict, from every format. `hint` is the feedback that a verdict produced.
  - name: int_staged_enforcement_events
    description: One row per validation attempt, from every format.
  - name: int_staged_adjudication_votes
    description: One row per judge's vote that was kept.
  - name: int_staged_record_fates
    description: >-
      One row per record of every file that was read. `set_aside_reason` is null if it was loaded. A
      record of a run names the run and its cell.
  - name: int_staged_planned_cells
    description: >-
      One row per cell and plan. A binding plan must be met exactly, or the build fails.
      `is_reported` says that none of its runs was logged, and that the format has a finding on it.
  - name: int_staged_arms
    description: One row per format and arm whose meaning is declared.
  - name: int_staged_collections
    description: One row per collection whose order and rules are declared.
  - name: set_aside_reasons
    description: >-
      One row per reason for which a record is set aside. `is_accounted_for` keeps it out of the
      check `set_aside_records`, because its run was loaded or another check reports it.
  - name: int_staged_adjudication_items
    description: One row per item that a judge was asked about, with the run that it shows.
