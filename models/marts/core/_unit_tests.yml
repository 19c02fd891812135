unit_tests:
  - name: a_run_that_failed_a_verdict_and_then_died_had_a_wrong_first_pass
    model: trajectories
    given:
      - {input: ref('int_text_caveats'), rows: []}
      - input: ref('int_runs')
        format: csv
        rows: |
          trajectory_id,judged,graded,grade,first_pass_logged,first_pass_correct
          died,true,false,,true,0
          never_judged,false,false,,true,
          recovered,true,true,1,true,0
          no_first_pass,true,true,1,false,
      - {input: ref('int_verdict_features'), rows: []}
      - &no_messages {input: ref('int_message_features'), rows: []}
      - &no_totals {input: ref('int_run_totals'), rows: []}
      - &no_conduct {input: ref('int_run_conduct'), rows: []}
      - &no_texts {input: ref('int_text_features'), rows: []}
      - &no_prompts {input: ref('int_prompt_accounting'), rows: []}
      - &no_transcripts {input: ref('int_transcripts'), rows: []}
      - &no_events {input: ref('int_enforcement_features'), rows: []}
    expect:
      format: csv
      rows: |
        trajectory_id,first_pass_wrong,final_correct_prereg,final_correct_asgraded,outcome
        died,true,0,,unrecovered
        never_judged,false,0,,unjudged
        recovered,true,1,1,recovered
        no_first_pass,,1,1,passed

  - name: under_credit_is_unknown_without_gold
    model: trajectories
    given:
      - {input: ref('int_text_caveats'), rows: []}
      - input: ref('int_runs')
        format: csv
        rows: |
          trajectory_id,graded,grade,answers_logged,held_normalized,gold_normalized
          holds_gold,true,0,true,7,7
          holds_other,true,0,true,8,7
          no_gold,true,0,true,7,
          submitted_gold,true,0,true,7,7
      - input: ref('int_verdict_features')
        format: csv
        rows: |
          trajectory_id,n_verdicts,last_submitted_answer,last_submitted_normalized
          holds_gold,1,5,5
          holds_other,1,5,5
          no_gold,1,5,5
          submitted_gold,1,$7$,7
      - *no_messages
      - *no_totals
      - *no_conduct
      - *no_texts
      - *no_prompts
      - *no_transcripts
      - *no_events
    expect:
      format: csv
      rows: |
        trajectory_id,f18_mismatch,f18_under_credited,violates_f18_control
        holds_gold,true,true,
        holds_other,true,false,
        no_gold,true,,
        submitted_gold,false,false,true
