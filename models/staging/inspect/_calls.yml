models:
  - name: stg_inspect__logged_calls
    description: One row per logged call of a model, or total for a model, with whose it is.
  - name: stg_inspect__model_calls
    description: One row per call of a model, in the staging contract.
  - name: stg_inspect__tool_calls
    description: One row per call of a tool, in the staging contract.
