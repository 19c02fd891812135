models:
  - name: stg_config__file
    description: The validated `rolecall.yml` as one JSON `record`; no row if there is none.
