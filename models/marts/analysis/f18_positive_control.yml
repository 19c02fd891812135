models:
  - name: f18_positive_control
    description: >-
      One row per collection and benchmark. A run that submitted the gold answer must not have
      scored 0; if one did, comparing answers with gold cannot be trusted.
    data_tests:
      - unique_key:
          name: f18_positive_control_has_one_row_per_key
          arguments:
            columns: [collection, benchmark_id]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: status
        description: >-
          `ok`, `violated`, or `not_checkable` when no submitted answer equals a gold answer.
      - name: is_required
        description: Whether a violation fails the build rather than warns.
      - name: f18_control_n
        description: >-
          Graded runs with gold whose held answer is the one submitted. Null if there are none.
      - name: f18_control_gold_matches
        description: Those whose answer equals gold.
      - name: f18_control_violations
        description: Those of them that scored 0. Null when not checkable.
