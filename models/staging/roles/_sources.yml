sources:
  - name: roles_landing
    description: What intake landed from Roles traces and adjudications, laid out as in `landing`.
    tables:
      - name: roles_traces
        description: One record per line of a Roles trace file.
      - name: roles_traces_messages
        description: The items of each record's `messages`.
      - name: roles_traces_evaluator_history
        description: The items of each record's `evaluator_history`.
      - name: roles_traces_regeneration_events
        description: The items of each record's `regeneration_events`.
      - name: roles_adjudication_keys
        description: Which run each adjudicated item is.
      - name: roles_adjudication_votes
        description: A model judge's votes.
      - name: roles_adjudication_items
        description: The transcripts that the judge saw.

  - name: roles_release
    description: >-
      The Roles authors' own Parquet tables, as intake landed them. Flags and counts are doubles,
      long text is its MD5 digest, and a column that could not be read is null.
    tables:
      - name: release_columns
        description: >-
          One row per file and faulty column. A file with no faulty column has one row without one.
      - name: release_texts
        description: One row per licence registry, notice and file of prompts, with its whole text.
      - name: release_trajectories
        description: The rows of the authors' `trajectories`.
      - name: release_role_messages
        description: The rows of the authors' `role_messages`.
      - name: release_evaluator_calls
        description: The rows of the authors' `evaluator_calls`.
      - name: release_enforcement_events
        description: The rows of the authors' `enforcement_events`.
