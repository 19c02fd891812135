models:
  - name: debate_parser_audit
    description: >-
      One row per cell with text and parser: whether debates keep their ledger cell when their text
      is read again. Here a debate without a majority has no cell.
    data_tests:
      - unique_key:
          name: debate_parser_audit_has_one_row_per_key
          arguments:
            columns: [cell_id, parser]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: parser
        description: >-
          `with_fallback`, `no_fallback` or `tag_only`.
      - name: n_debates
        description: Debates with text.
      - name: n_labelled
        description: Those to which this parser gives a majority at both ends.
      - name: n_unlabelled
        description: The rest.
      - name: n_changed
        description: Labelled debates whose cell is not that of the stored answers.
      - name: cell_change_rate
        description: Changed / labelled.
      - name: cell_change_rate_low
        description: "{{ doc('rate_low') }}"
      - name: cell_change_rate_high
        description: "{{ doc('rate_high') }}"
      - name: n_stored_collapses
        description: Collapses by the stored answers.
      - name: n_collapses
        description: Collapses by this parser.
      - name: n_stored_corrections
        description: Corrections by the stored answers.
      - name: n_corrections
        description: Corrections by this parser.
      - name: cell_id
        description: "{{ doc('cell_id') }}"
