# A description opens with the question that `findings.question` shows.
models:
  - name: int_check_assumed_pairing
    description: Is it known that paired runs had the same problems?
  - name: int_check_declared_arm_without_runs
    description: Does every declared arm have runs?
  - name: int_check_dependent_repeats
    description: Is each repeat a fresh draw?
  - name: int_check_failures_rerun
    description: Were the problems with more runs picked whatever their result?
  - name: int_check_unscored_runs
    description: Does the mean of the main score cover nearly all runs?
  - name: int_check_different_questions
    description: Does an id name one question in every run?
  - name: int_check_duplicate_records
    description: Was each run logged once?
  - name: int_check_empty_factorial_cell
    description: Was every combination of the factors' levels run?
  - name: int_check_f18_positive_control
    description: Is a submitted gold answer always scored right?
  - name: int_check_feedback_not_delivered
    description: Did feedback reach the agents?
  - name: int_check_floor_or_ceiling
    description: Is the benchmark too easy or too hard to tell the cells apart?
  - name: int_check_grader_noise
    description: Does the grader give one answer one verdict?
  - name: int_check_headline_mismatch
    description: Is the tool's own headline that of all its runs?
  - name: int_check_held_answer_not_graded
    description: Was the answer that the team ended with the one graded? (F18)
  - name: int_check_hint_leak
    description: Do hints give the answer away?
  - name: int_check_incomplete_cell
    description: Does each cell have all of its runs?
  - name: int_check_judge_not_blind
    description: Could the judge tell the arms apart?
  - name: int_check_mangled_escapes
    description: Did backslashes survive in answers and messages?
  - name: int_check_manifest_mismatch
    description: Are the files those that the manifest lists?
  - name: int_check_missing_scores
    description: Does one arm lack a score more often than the other?
  - name: int_check_mixed_config
    description: Was each cell run under one configuration?
  - name: int_check_mostly_unanswered
    description: Did most runs of each cell give an answer that was graded?
  - name: int_check_no_shared_problems
    description: Do the cells of a benchmark have problems in common?
  - name: int_check_one_sided_attrition
    description: Did one arm lose more runs than the other?
  - name: int_check_one_sided_failures
    description: Were one arm's errors, cut-offs or empty answers scored as wrong answers?
  - name: int_check_one_sided_retries
    description: Were one arm's runs drawn again more often?
  - name: int_check_other_model
    description: Did the model that was asked for answer?
  - name: int_check_pairs_left_out
    description: Was every pair of cells audited?
  - name: int_check_partial_first_pass
    description: Does every graded run have a first pass?
  - name: int_check_repeated_questions
    description: Does each question count once?
  - name: int_check_rerun_drift
    description: Does an arm score the same when it is run again?
  - name: int_check_score_out_of_range
    description: Is every score a number within its declared range?
  - name: int_check_sentinel_scores
    description: Is every score a rating and no mark of failure?
  - name: int_check_scores_declared_differently
    description: Does a score have one range and direction throughout its benchmark?
  - name: int_check_scoring_flips_sign
    description: Does a contrast keep its sign when ungraded runs are dropped?
  - name: int_check_set_aside_records
    description: Was every record loaded?
  - name: int_check_shared_run
    description: Was each arm run apart from the other?
  - name: int_check_slice_from_outcome
    description: Were the slices made without the results that they compare?
  - name: int_check_slice_labels_disagree
    description: Do all runs of a problem put it in the same slice?
  - name: int_check_slices_reverse
    description: Does a difference point the other way in most slices?
  - name: int_check_threshold_decides_sign
    description: Would another pass mark turn the result round?
  - name: int_check_tied_vote
    description: Did the judge's votes have a majority?
  - name: int_check_underpowered_null
    description: Does each null contrast rule out an effect that matters?
  - name: int_check_unequal_budget
    description: Were the arms allowed the same number of tries?
  - name: int_check_unequal_conditions
    description: Were the arms measured in the same way?
  - name: int_check_uninstrumented_text
    description: Was all that the agents wrote logged? (F13)
  - name: int_check_unread_files
    description: Was every data file read?
  - name: int_check_unreadable_grade
    description: Is every grade a pass or a fail?
  - name: int_check_contradicted_totals
    description: Do a run's calls add up to the totals that its log states?
  - name: int_check_totals_of_short_runs
    description: Do the means of tokens and cost cover the long runs too?
  - name: int_check_unreadable_time
    description: Can every run's start and end be read?
  - name: int_check_winner_spent_more
    description: Did the winner also spend more?
