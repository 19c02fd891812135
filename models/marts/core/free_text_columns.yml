models:
  - name: free_text_columns
    description: >-
      One row per name of a column that holds what a model wrote, or may quote it. They are marked
      with `free_text` in their `meta`, and `--no-text` leaves them out of every mart.
    data_tests:
      - unique_key:
          name: free_text_columns_has_one_row_per_key
          arguments:
            columns: [column_name]
    columns:
      - name: column_name
        data_type: string
        description: The column's name, which means the same in every mart.
