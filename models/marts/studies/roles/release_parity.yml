models:
  - name: release_parity
    description: >-
      One row per column of the Roles authors' own Parquet tables, compared with ours, and one per
      table for its rows. Empty unless the folder has the release's `data/`.
    data_tests:
      - unique_key:
          name: release_parity_has_one_row_per_key
          arguments:
            columns: [collection, benchmark_id, source_file, table_name, column_name]
    columns:
      - name: collection
        description: The collection of the runs compared. Null if they are not loaded.
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: source_file
        description: The authors' file. Null if the folder lacks it.
      - name: table_name
        description: The authors' name for the table. Their `role_messages` is our `messages`.
      - name: column_name
        description: The column. Null on the row that says whether both sides have the same rows.
      - name: status
        description: >-
          `same`; `explained` (every difference is a known one); `differs`; `unreadable` (the file
          is corrupt, or the column is missing, unknown or of another type); or `not_compared`.
      - name: n_compared
        description: Rows that both sides have. Null if nothing could be compared.
      - name: n_explained
        description: Values that differ in a known way, which `note` gives.
      - name: n_unexplained
        description: Values that differ in any other way; or rows that are unpaired or repeated.
      - name: example
        description: The `trajectory_key` and position of the first unexplained difference.
      - name: note
        description: The known difference, or what stood in the way of comparing.
