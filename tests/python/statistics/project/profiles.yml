statistics:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: first_name.duckdb
      config_options:
        storage_compatibility_version: v1.4.0
        autoinstall_known_extensions: false
