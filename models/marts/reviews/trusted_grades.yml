models:
  - name: trusted_grades
    description: One row per run and measure that has a usable trusted grade, beside the judge's.
    data_tests:
      - unique_key:
          name: trusted_grades_has_one_row_per_key
          arguments:
            columns: [trajectory_id, measure]
    columns:
      - name: trajectory_id
        description: "{{ doc('trajectory_id') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: problem_uid
        description: "{{ doc('problem_uid') }}"
      - name: measure
        description: "{{ doc('measure') }}"
      - name: trusted_value
        description: The trusted score, or 1 for a pass and 0 for a fail.
      - name: judge_value
        description: The same from the run's own grade or score. Null if it has none.
