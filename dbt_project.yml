name: rolecall
version: "0.3.0"
profile: rolecall
require-dbt-version: ">=1.11.0"

flags:
  send_anonymous_usage_stats: false
  # A folder that intake refuses must not be built from what an earlier run landed.
  skip_nodes_if_on_run_start_fails: true
  require_generic_test_arguments_property: true
  # A selection leaves out the tests that also read a table which it does not build.
  indirect_selection: buildable
  # Writing every statement to logs/dbt.log slows a build. `--log-level-file debug` asks for it.
  log_level_file: info

# DuckDB keeps no history of queries in which dbt's comment on each could be read.
query-comment: null

vars:
  # The registry. Each format, with the entities of the contract that it stages.
  formats:
    mapped: [trajectories, record_fates, messages, evaluator_calls, enforcement_events,
      model_calls, tool_calls, scores, labels, planned_cells, findings, set_aside_reasons,
      panels, agent_answers, peer_deliveries, trusted_grades, annotations]
    # The tools that `TRANSLATIONS` in src/rolecall/formats/__init__.py lists.
    translated: [trajectories, record_fates, messages, model_calls, tool_calls, scores, labels,
      planned_cells, headlines, findings, set_aside_reasons, evaluator_calls, trusted_grades]
    roles: [trajectories, record_fates, messages, evaluator_calls, enforcement_events,
      adjudication_items, adjudication_votes, arms, collections, model_calls]
    debate: [trajectories, record_fates, panels, agent_answers, stored_votes, messages, model_calls]
    routing: [trajectories, record_fates, messages, enforcement_events, planned_cells,
      set_aside_reasons, model_calls, tool_calls]
  # Each study, with what it adds to `figures`, `findings`, `published_check` and `data_terms`.
  studies:
    debate: [figures, findings, published, terms]
    routing: [figures, findings, published, terms]
    roles: [findings, published, terms]
  # The checks that serve every format, by kind and gravest first. Each is the model
  # `int_check_<name>`. dbt must know a model's parents before it has read the other files, so
  # `findings` cannot look for them itself. Formats and studies list theirs in their own seeds.
  checks:
    fairness:
      - no_shared_problems
      - different_questions
      - unequal_conditions
      - one_sided_failures
      - unparsed_answers
      - scores_declared_differently
      - missing_scores
      - feedback_not_delivered
      - one_sided_attrition
      - unequal_budget
      - winner_spent_more
      - other_model
      - one_sided_retries
      - rerun_drift
      - mixed_config
    grading:
      - f18_positive_control
      - mostly_unanswered
      - judge_not_blind
      - correction_changes_verdict
      - judge_favours_arm
      - labelled_runs_differ
      - unusable_trusted_grades
      - held_answer_not_graded
      - hint_leak
      - grader_noise
      - score_out_of_range
      - sentinel_scores
      - unreadable_grade
      - tied_vote
    evidence:
      - threshold_decides_sign
      - scoring_flips_sign
      - debate_tie_rule_flips_sign
      - debate_endpoint_flips_sign
      - repeated_questions
      - shared_run
      - dependent_repeats
      - failures_rerun
      - unscored_runs
      - slice_from_outcome
      - slices_reverse
      - slice_labels_disagree
      - floor_or_ceiling
      - empty_factorial_cell
    configuration:
      - declared_arm_without_runs
    missing_runs:
      - incomplete_cell
    records:
      - uninstrumented_text
      - set_aside_records
      - duplicate_records
      - mangled_escapes
      - headline_mismatch
      - contradicted_totals
      - totals_of_short_runs
      - partial_first_pass
      - unreadable_time
      - annotation_outside_run
    no_accuracy: []
    pairing:
      - assumed_pairing
    sources:
      - manifest_mismatch
    power:
      - underpowered_null
    omission:
      - unread_files
      - pairs_left_out
  # What findings and `--no-text` take for a sentence: four words, two words and a full stop, or six
  # letters of a script without spaces. Ranges stand for `\pL`, which is ten times slower to compile.
  prose_pattern: "(?s)[A-Za-z\\x{c0}-\\x{1fff}\\x{2c00}-\\x{10ffff}]\
    \\S*\\s.*[A-Za-z\\x{c0}-\\x{1fff}\\x{2c00}-\\x{10ffff}]\
    ((\\S*\\s.*[A-Za-z\\x{c0}-\\x{1fff}\\x{2c00}-\\x{10ffff}]){2}|[.!?]\\s*$)\
    |[\\x{e00}-\\x{e7f}\\x{3005}-\\x{30ff}\\x{3400}-\\x{9fff}\\x{f900}-\\x{faff}\\x{ff66}-\\x{ff9f}\
    \\x{20000}-\\x{3ffff}]{6}"

  # Settings. Each can also be set under `settings` in rolecall.yml.
  # Under this many characters per second of latency, a message's text was probably not all logged.
  slow_chars_per_sec: 10.0
  # The audit warns when a test of attrition, drift or blinding gives a p-value under this.
  audit_alpha: 0.05
  # Attrition is also one-sided, whatever its p-value, when one arm loses this share of its runs
  # more than the other, and at least this many runs more.
  attrition_gap_share: 0.05
  attrition_gap_runs: 3
  # A null contrast is inconclusive if its interval holds a difference in accuracy this large.
  smallest_effect: 0.05
  # The audit warns above these shares: of runs that feedback did not reach, of slow messages, of
  # wrong first passes that end on an ungraded answer, of hints that hold the gold answer, and of
  # regraded answers that got both verdicts.
  max_undelivered_share: 0.1
  max_slow_message_share: 0.25
  max_ungraded_answer_share: 0.05
  max_hint_leak_share: 0.01
  max_grader_noise: 0.002
  # An unplanned cell with at most this share of its neighbours' problems is taken for a subset.
  max_subset_share: 0.5
  # The audit warns above these shares: of ids that repeat another id's question, and of repeats
  # that have another's long replies.
  max_repeated_question_share: 0.02
  max_copied_repeat_share: 0.05
  # With more arms than this, only contrasts with the first have an `ok` finding of their own.
  max_arms_compared_in_pairs: 6
  # With more cells than this in a benchmark, `comparisons` has each against its baselines and its
  # neighbours in rank only.
  max_cells_compared_in_pairs: 200
  # With more levels than this, `factor_effects` has each against the first only.
  max_levels_compared_in_pairs: 6
  # A benchmark is at its floor or ceiling when every cell is within this share of its range of it.
  floor_ceiling_share: 0.05
  # The audit warns when a winner spent significantly more, and by more than this share.
  max_extra_spend_share: 0.1
  # `rolecall compare --fail-on worse` fails if Y lacks more than this share of X's problems.
  max_missing_problem_share: 0.05
  # Whether side tables may have rows of runs that are not loaded. `rolecall compare` sets it when
  # it takes two systems out of several.
  side_tables_cover_other_runs: false
  # The file or folder whose cells are X in every pair. `rolecall compare --save` sets it.
  baseline_path: ""
  # A judge's result is corrected once this many problems, or clusters, have a trusted grade.
  min_trusted_units: 10
  # The round whose majority ends a debate, and how a tied vote is broken. A mapped debate ends at
  # its last round, unless rolecall.yml sets the first of these.
  debate_endpoint_round: 3
  debate_tie_rule: alphabetic
  # The exact family test enumerates every order, so it is refused past this many families.
  debate_max_families: 9
  # The RoleRouteBench release of episodes that do not name one; `auto` goes by their budget.
  routing_release: auto
  # The reward that decides a pass in Harbor, and the metric or filter in lm-evaluation-harness.
  harbor_reward: reward
  lm_eval_pass: auto

on-run-start:
  - "{{ run_intake() }}"

models:
  rolecall:
    # Tables, not views: the file must open without the landing files, under any name.
    +materialized: table
    # A project that installs this one can `ref` only the public marts.
    +group: rolecall
    +access: private
    staging:
      +schema: staging
      +docs: {node_color: "#8c8c8c"}
    intermediate:
      +schema: intermediate
      +docs: {node_color: "#8c8c8c"}
      contract:
        set_aside_reasons: {+access: public}
    marts:
      +access: public
      +persist_docs: {relation: true, columns: true}
      core:
        +contract: {enforced: true}
        steps: &private
          +access: private
          +contract: {enforced: false}
          +persist_docs: {relation: false, columns: false}
          +docs: {node_color: "#8c8c8c"}
        messages: &streams_text
          +pre-hook: "{{ join_as_written() }}"
          +post-hook: "{{ join_as_optimized() }}"
        tool_calls: *streams_text
        evaluator_calls: *streams_text
        enforcement_events: *streams_text
      analysis: &with_steps {steps: *private}
      teams: *with_steps
      reviews: *with_steps
      audit: &with_checks {steps: *private, checks: *private}
      studies: {debate: *with_checks, roles: *with_checks, routing: *with_checks, fits: *with_steps}
      reporting: *with_steps

data_tests:
  rolecall:
    +group: rolecall

seeds:
  rolecall:
    +schema: reference
    # Or dbt would keep the columns that an earlier release gave them.
    +full_refresh: true

sources:
  rolecall:
    # Every source is a folder of Parquet files that intake landed.
    +meta:
      external_location: >-
        read_parquet(getvariable('rolecall_landing') || '/{name}/*.parquet',
        hive_partitioning = false)
