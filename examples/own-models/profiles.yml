own_models:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('ROLECALL_DB', '../rolecall.duckdb') }}"
      schema: mine
