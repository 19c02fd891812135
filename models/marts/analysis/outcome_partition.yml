models:
  - name: outcome_partition
    description: One row per cell. Every run is in exactly one of the seven outcomes.
    data_tests:
      - unique_key:
          name: outcome_partition_has_one_row_per_key
          arguments:
            columns: [cell_id]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: cell_id
        description: "{{ doc('cell_id') }}"
      - name: n
        description: Runs logged.
      - name: n_held
        description: First pass right, ended right.
      - name: n_lost
        description: First pass right, did not end right.
      - name: n_recovered
        description: First pass wrong, ended right.
      - name: n_unrecovered
        description: First pass wrong, did not end right.
      - name: n_passed
        description: Graded right, with no first pass.
      - name: n_failed
        description: Graded wrong, with no first pass.
      - name: n_unjudged
        description: "{{ doc('n_unjudged') }}"
