models:
  - name: annotation_totals
    description: >-
      One row per cell, name, annotator and total. These are the figures of `annotation_summary`
      for each label over all agents, for each agent over all
      labels, and for any annotation of the name. A run counts once in a row.
    data_tests:
      - unique_key:
          name: annotation_totals_has_one_row_per_key
          arguments:
            columns: [cell_id, name, annotator, counted_by, value]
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
      - name: name
        description: >-
          The annotation's name in `rolecall.yml`, or the question that an adjudicator answered.
      - name: annotator
        description: The person or model that made it, if named.
      - name: counted_by
        description: >-
          `label`, `agent` or `any`.
      - name: value
        description: The label or the agent. Null for `any`.
      - name: n_runs
        description: Runs with such an annotation.
      - name: n_annotated
        description: >-
          The cell's runs that the annotator looked at for this name, whatever they found.
      - name: rate
        description: >-
          `n_runs` / `n_annotated`.
      - name: n_positioned
        description: Such annotations that name a message of their run.
      - name: median_position
        description: The median of their `annotations.position`.
