unit_tests:
  - name: a_crashed_retry_never_replaces_a_grade_and_a_pass_ends_the_run
    model: stg_mapped__rivals
    given:
      - input: ref('stg_mapped__logged')
        format: sql
        rows: |
          select *, 'f' as source_file, true as pass_ends_run, null::string as duplicates,
              null::string as unplaceable_reason, null::double as primary_score
          from (values
              (1, 'retried', 0, 0, 0), (2, 'retried', 0, 1, null),
              (3, 'passed', 0, 0, 0), (4, 'passed', 1, 0, 1), (5, 'passed', 2, 0, 0)
          ) as records (record_number, trajectory_id, attempt, retry, grade)
    expect:
      format: csv
      rows: |
        record_number,set_aside_reason,is_last_attempt
        1,,true
        2,retried,false
        3,,false
        4,,true
        5,after_pass,false
