models:
  - name: figures
    description: >-
      One row per number. These are the wide marts unpivoted, as `reference.metrics` lists them. A
      part of the scope that does not apply is null, and so is a value that is unknown.
    data_tests:
      - unique_key:
          name: figures_has_one_row_per_key
          arguments:
            columns: [collection, benchmark_id, actor_model, arm, vs_collection, vs_arm, vs_actor_model, metric]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: vs_collection
        description: "{{ doc('vs_collection') }}"
      - name: vs_arm
        description: "{{ doc('vs_arm') }}"
      - name: vs_actor_model
        description: The actor of Y, only when it differs from that of X.
      - name: metric
        description: The number's name.
      - name: numerator
        description: What was counted or summed, where the value is a ratio.
      - name: denominator
        description: What it was divided by.
      - name: value
        description: The number. Null if it cannot be known from the logs.
      - name: caveat
        description: Every reason why the number must not be quoted as it stands. A waiver removes none.
      - name: description
        description: What the metric means.
      - name: mart
        description: The wide table that the number comes from.
      - name: cell_id
        description: "{{ doc('cell_id_if_any') }}"
      - name: vs_cell_id
        description: "{{ doc('vs_cell_id') }}"
      - name: is_total
        description: >-
          Whether the row pools other rows of its metric, over benchmarks, actors or arms. Leave
          these out of a sum, or it counts twice.
