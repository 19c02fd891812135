rolecall:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('ROLECALL_DB', 'rolecall.duckdb') }}"
      threads: 1
      plugins:
        - module: rolecall.dbt_plugin
      config_options:
        # DuckDB 1.5 cannot open the default format of 2.0.
        storage_compatibility_version: v1.4.0
        autoinstall_known_extensions: false
      settings:
        # A logged time without an offset is read as UTC, wherever the build runs.
        TimeZone: UTC
        memory_limit: "{{ env_var('ROLECALL_MEMORY_LIMIT', '1.6GB') }}"
