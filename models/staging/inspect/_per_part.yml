models:
  - name: stg_inspect__scanned_messages
    description: One row per logged message, parsed, with the scans of its text.
  - name: stg_inspect__parsed_model_calls
    description: One row per logged call of a model, or total for a model, typed.
  - name: stg_inspect__parsed_tool_calls
    description: One row per logged call of a tool, typed.
