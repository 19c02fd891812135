models:
  - name: warehouse_objects
    description: >-
      One row per table or macro that rolecall made. A rebuild carries over everything else in the
      file.
    data_tests:
      - unique_key:
          name: warehouse_objects_has_one_row_per_key
          arguments:
            columns: [schema_name, object_name, object_type]
    columns:
      - name: schema_name
        data_type: string
        description: The object's schema.
      - name: object_name
        data_type: string
        description: The object's name.
      - name: object_type
        data_type: string
        description: "`table` or `macro`."
      - name: key_columns
        data_type: string[]
        description: The columns that tell a table's rows apart, from its `unique_key` test.
