unit_tests:
  - name: grader_noise_is_keyed_on_the_exact_candidate
    model: grader_noise
    given:
      - input: ref('evaluator_calls')
        format: csv
        rows: |
          trajectory_id,collection,benchmark_id,problem_uid,candidate_raw,verdict
          t,c,b,two_spellings,1 + x,1
          t,c,b,two_spellings,1+x,0
          t,c,b,noisy,5,1
          t,c,b,noisy,5,0
          t,c,b,steady,5,0
          t,c,b,steady,5,0
          t,c,b,one_unreadable,5,0
          t,c,b,one_unreadable,5,
          t,c,b,shuffled_options,A,1
          u,c,b,shuffled_options,A,0
      - input: ref('int_runs')
        rows: [{trajectory_id: t}, {trajectory_id: u}]
      - input: ref('int_transcripts')
        rows:
          - {trajectory_id: t, prompt_fingerprint: one_order}
          - {trajectory_id: u, prompt_fingerprint: another}
      - input: ref('collection_summary')
        rows: [{collection: c, benchmark_id: b}]
    expect:
      rows: [{noise_groups: 2, noise_discordant_groups: 1, noise_floor: 0.5}]

  - name: a_control_that_matches_no_gold_is_not_a_pass
    model: f18_positive_control
    given:
      - input: ref('trajectories')
        format: csv
        rows: |
          collection,in_f18_control,held_equals_gold,violates_f18_control
          no_gold,false,,
          wrong_gold,true,false,
          holds,true,true,false
          broken,true,true,true
      - input: ref('int_staged_collections')
        format: sql
        rows: select 'holds' as collection, true as positive_control_required
    expect:
      format: csv
      rows: |
        collection,status,f18_control_n,f18_control_gold_matches,f18_control_violations
        no_gold,not_checkable,,,
        wrong_gold,not_checkable,1,0,
        holds,ok,1,1,0
        broken,violated,1,1,1

  - name: a_tie_goes_to_the_first_readable_vote
    model: adjudicated_items
    given:
      - {input: ref('cells'), rows: []}
      - input: ref('adjudications')
        format: csv
        rows: |
          collection,item_id,vote_number,parse_ok,q5_division_of_labour_present
          c,tied,1,false,
          c,tied,2,true,NO
          c,tied,3,true,YES
          c,outvoted,1,true,NO
          c,outvoted,2,true,YES
          c,outvoted,3,true,YES
      - input: ref('int_adjudication_items')
        rows:
          - {collection: c, item_id: tied}
          - {collection: c, item_id: outvoted}
          - {collection: c, item_id: no_votes}
    expect:
      format: csv
      rows: |
        item_id,is_tied,no_division
        tied,true,true
        outvoted,false,false
        no_votes,,

  - name: under_credited_runs_are_not_counted_when_gold_is_partial
    model: f18_bounds
    given:
      - input: ref('trajectories')
        format: csv
        rows: |
          cell_id,first_pass_wrong,final_correct_prereg,f18_mismatch,f18_under_credited
          whole,true,0,true,true
          whole,true,1,false,false
          partial,true,0,true,true
          partial,true,0,false,
      - input: ref('int_cells')
        rows: [{cell_id: whole}, {cell_id: partial}]
    expect:
      format: csv
      rows: |
        cell_id,n_f18_under_credited,recovery_if_rescored,recovery_at_most
        whole,1,1,1
        partial,,,0.5
