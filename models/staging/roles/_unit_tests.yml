unit_tests:
  - name: the_last_record_of_a_run_wins_unless_it_is_a_crash_or_an_outage
    model: stg_roles__records
    given:
      - input: ref('stg_landing__files')
        rows: [{source_file: f, collection: c}]
      - input: ref('stg_roles__parsed_runs')
        format: sql
        rows: |
          select 'f' as source_file, line as record_number, line as source_line,
              'b' as benchmark_id, 'm' as actor_model_full, 'A' as arm, problem as problem_uid,
              ending as stopping_condition
          from (values
              (1, 'rerun', 'solved'), (2, 'rerun', 'solved'),
              (3, 'crashed', 'solved'), (4, 'crashed', 'runtime_error'),
              (5, 'resumed', 'model_unavailable'), (6, 'resumed', 'runtime_error')
          ) as lines (line, problem, ending)
    expect:
      format: csv
      rows: |
        source_line,set_aside_reason
        1,duplicate
        2,
        3,
        4,duplicate
        5,outage
        6,
