unit_tests:
  - name: a_box_ends_at_the_brace_that_balances_it
    model: int_intricate_boxes
    given:
      - input: ref('int_message_scans')
        format: csv
        rows: |
          trajectory_id,message_index,intricate_text
          nested,0,so \boxed{a\boxed {b}} holds
          unclosed,0,\boxed{never { \boxed{c}
          escaped,0,} \boxed{\{d\}}
    expect:
      format: csv
      rows: |
        trajectory_id,answer
        nested,a\boxed {b}
        nested,b
        unclosed,c
        escaped,\{d\}

  - name: an_empty_list_of_messages_is_not_an_absent_one
    model: int_text_features
    given:
      - input: ref('int_runs')
        rows:
          - {trajectory_id: empty, messages_logged: true, answers_are_boxed: true}
          - {trajectory_id: absent, messages_logged: false, answers_are_boxed: true}
      - {input: ref('int_message_scans'), rows: []}
      - {input: ref('int_stated_answers'), rows: []}
      - {input: ref('int_openings'), rows: []}
      - {input: ref('int_role_answers'), rows: []}
      - {input: ref('int_cells'), rows: []}
    expect:
      rows: [{trajectory_id: empty, n_distinct_answers: 0, functional_collapse: null}]

  - name: reviews_after_the_first_approval_split_by_what_came_before
    model: int_message_features
    given:
      - input: ref('int_runs')
        rows: [{trajectory_id: t, messages_logged: true}]
      - {input: ref('int_read_deliveries'), rows: []}
      - input: ref('messages')
        format: csv
        rows: |
          trajectory_id,message_index,approved
          t,0,false
          t,1,true
          t,2,false
          t,3,false
          t,4,true
          t,5,true
    expect:
      rows:
        - first_review_approved: false
          n_fail_cycle_reviews: 2
          n_fail_cycle_approvals: 1
          n_free_cycle_reviews: 2
          n_free_cycle_approvals: 1
          n_slow_messages: null

  - name: a_prompt_that_outgrows_the_history_held_something_else
    description: An entry for role `a` with 6 characters is 10 long, and a rejected one adds nothing.
    model: int_prompt_accounting
    given:
      - input: ref('int_verdict_features')
        format: csv
        rows: |
          trajectory_id,first_failed_at
          withheld,2026-01-01 00:01:30
          delivered,2026-01-01 00:01:30
          ended,2026-01-01 00:01:30
      - input: ref('messages')
        format: csv
        rows: |
          trajectory_id,message_index,role,n_chars,prompt_chars,rejected,timestamp
          withheld,0,a,6,100,false,2026-01-01 00:01:00
          withheld,1,a,50,110,true,2026-01-01 00:02:00
          withheld,2,a,6,110,false,2026-01-01 00:03:00
          withheld,3,a,6,122,false,2026-01-01 00:04:00
          delivered,0,a,6,100,false,2026-01-01 00:01:00
          delivered,1,a,6,150,false,2026-01-01 00:02:00
          ended,0,a,6,100,false,2026-01-01 00:01:00
    expect:
      rows:
        - {trajectory_id: withheld, history_only_prompts: true}
        - {trajectory_id: delivered, history_only_prompts: false}
