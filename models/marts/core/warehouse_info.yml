models:
  - name: warehouse_info
    description: One row that says what built this file.
    data_tests:
      - unique_key:
          name: warehouse_info_has_one_row_per_key
          arguments:
            columns: [format_version]
    columns:
      - name: format_version
        data_type: bigint
        description: The version of the warehouse's layout.
      - name: rolecall_version
        data_type: string
        description: The version of rolecall that built it.
      - name: has_simulated_data
        data_type: boolean
        description: Whether any input was simulated.
      - name: build_fingerprint
        data_type: string
        description: >-
          Identifies the input and code of a finished `rolecall build`. Null after a plain `dbt
          build`.
