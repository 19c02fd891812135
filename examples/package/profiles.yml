my_study:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('ROLECALL_DB', 'rolecall.duckdb') }}"
      schema: mine
      threads: 1
      # This reads the logs, so the Python package must be installed beside dbt.
      plugins:
        - module: rolecall.dbt_plugin
      config_options:
        storage_compatibility_version: v1.4.0
        autoinstall_known_extensions: false
      settings:
        TimeZone: UTC
