sources:
  - name: release
    description: >-
      The Roles authors' own Parquet tables, as intake landed them. Flags and counts are doubles,
      long text is its MD5 digest, and a column that could not be read is null.
    config:
      meta:
        external_location: >-
          read_parquet(getvariable('rolecall_landing') || '/{name}/*.parquet',
          hive_partitioning = false)
    tables:
      - name: release_columns
        description: >-
          One row per file and faulty column. A file with no faulty column has one row without one.
      - name: release_trajectories
        description: The rows of the authors' `trajectories`.
      - name: release_role_messages
        description: The rows of the authors' `role_messages`.
      - name: release_evaluator_calls
        description: The rows of the authors' `evaluator_calls`.
      - name: release_enforcement_events
        description: The rows of the authors' `enforcement_events`.

models:
  - name: stg_release__files
    description: One row per core table of the authors' that the folder holds, readable or not.
  - name: stg_release__column_faults
    description: One row per column of such a table that is missing, unknown or of another type.
