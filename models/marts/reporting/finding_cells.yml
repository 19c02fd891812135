models:
  - name: finding_cells
    description: >-
      One row per failure, warning or waived finding, and cell or pair of cells that it touches. The
      scope and the words are those that hold there, which differ where one cause touches many.
    data_tests:
      - unique_key:
          name: finding_cells_has_one_row_per_key
          arguments:
            columns: [finding_order, cell_id, vs_cell_id]
    columns:
      - name: finding_order
        description: The row of `findings`.
      - name: cell_id
        description: The cell, or X of the pair.
      - name: vs_cell_id
        description: Y of the pair. Null if the finding touches every result of the cell.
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
      - name: summary
        description: The facts, with their counts.
      - name: detail
        config: {meta: {free_text: true}}
        description: More facts, and what they put at risk.
      - name: advice
        description: What to do, if anything.
      - name: message
        description: The summary, the detail and the advice, as one text.
      - name: summary_template
        config: {meta: {free_text: true}}
        description: >-
          The summary, with `{x}` and `{y}` for the names of the pair's cells and other braces
          doubled. Null if the finding names neither.
      - name: message_template
        config: {meta: {free_text: true}}
        description: The message, likewise.
