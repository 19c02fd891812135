models:
  - name: stg_mapped__scanned_messages
    description: One row per logged message, parsed, with the scans of its text.
  - name: stg_mapped__parsed_model_calls
    description: One row per logged call of a model, typed.
  - name: stg_mapped__parsed_tool_calls
    description: One row per logged call of a tool, typed.
