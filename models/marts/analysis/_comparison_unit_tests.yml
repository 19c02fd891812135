unit_tests:
  - name: ties_share_a_rank_and_only_verdicts_narrow_it
    description: a and b tie. Only a is shown to beat c, and c gives less than b for the same cost.
    model: leaderboard
    given:
      - input: ref('measure_summary')
        format: csv
        rows: |
          benchmark_id,cell_id,measure,mean,n_measured
          quiz,a,pass,0.8,5
          quiz,b,pass,0.8,5
          quiz,c,pass,0.25,5
          quiz,a,cost_usd,4,5
          quiz,b,cost_usd,2,5
          quiz,c,cost_usd,2,5
      - input: ref('int_ranked_means')
        format: csv
        rows: |
          cell_id,measure,ranked_mean
          a,pass,0.8
          b,pass,0.8
          c,pass,0.25
      - input: ref('comparisons')
        rows: [{x_cell_id: a, y_cell_id: c, measure: pass, p: 0.01, delta: -1, lower_is_better: false}]
      - {input: ref('int_compared_pairs'), rows: []}
    expect:
      format: csv
      rows: |
        cell_id,rank,rank_low,rank_high,cost_per_pass,is_on_cost_frontier
        a,1,1,2,5,false
        b,1,1,3,2.5,true
        c,3,2,3,8,false

  - name: repeats_are_averaged_and_clusters_stay_in_their_benchmark
    model: problem_measures
    given:
      - input: ref('int_run_measures')
        format: sql
        rows: |
          select 'a' as cell_id, 'quiz' as benchmark_id, 'p1' as problem_uid, 'f1' as measure,
          unnest([0.25, 0.75]::double[]) as value
      - input: ref('int_cells')
        rows: [{cell_id: a, has_repeats: true}]
      - input: ref('int_problem_clusters')
        rows: [{benchmark_id: other, problem_uid: p1, cluster_id: passage}]
    expect:
      rows: [{problem_uid: p1, n_measured: 2, mean: 0.5, cluster_id: null}]

  - name: only_a_property_that_splits_the_problems_is_a_slice
    description: Both problems are in English, and the runs of p1 disagree on their host.
    model: int_problem_slices
    given:
      - input: ref('int_problem_labels')
        format: csv
        rows: |
          benchmark_id,problem_uid,slice_name,one_value,other_value
          quiz,p1,subject,law,law
          quiz,p2,subject,art,art
          quiz,p1,language,en,en
          quiz,p2,language,en,en
          quiz,p1,host,one,two
          quiz,p2,host,three,three
    expect:
      rows:
        - {problem_uid: p1, slice_name: subject, slice_value: law}
        - {problem_uid: p2, slice_name: subject, slice_value: art}
