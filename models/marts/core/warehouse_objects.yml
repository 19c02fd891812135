models:
  - name: warehouse_objects
    description: >-
      One row per table or macro that rolecall made. A rebuild carries over everything else in the
      file.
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
