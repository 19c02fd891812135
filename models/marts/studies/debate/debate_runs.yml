models:
  - name: debate_runs
    description: >-
      One row per run and model, of debates or probes: its size, its cost, and whether it is one of
      DebateLedger's.
    data_tests:
      - unique_key:
          name: debate_runs_has_one_row_per_key
          arguments:
            columns: [collection, actor_model]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: layout
        description: The kind of file, as in `source_files.source_format`.
      - name: is_simulated
        description: "{{ doc('is_simulated') }}"
      - name: n_rows
        description: Rows loaded.
      - name: n_questions
        description: Distinct questions among them.
      - name: n_rows_with_cost
        description: Rows that log a cost.
      - name: cost_usd
        description: >-
          The sum of the rows' totals in US dollars, with no nested cost added twice. Null if none
          is logged.
      - name: cost_per_row_usd
        description: The mean cost of a row that logs one.
      - name: logged_model
        description: The model as the rows spell it. Null if they do not, or disagree.
      - name: backend
        description: The serving backend. Null if the rows do not say, or disagree.
      - name: enable_thinking
        description: Whether thinking was on. Null if the rows do not say, or disagree.
      - name: max_tokens
        description: The limit on a reply. Null if the rows do not say, or disagree.
      - name: release_run
        description: The run of the download whose name this one has.
      - name: n_rows_published
        description: The rows of that run, where they are published.
      - name: is_recognised
        description: >-
          Whether name and row count are those of the download, and so is its checksum if one is
          published.
      - name: has_published_checksum
        description: Whether the file has the SHA-256 that the authors published. Null if they gave none.
