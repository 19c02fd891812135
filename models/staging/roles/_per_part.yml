models:
  - name: stg_roles__parsed_runs
    description: One row per readable line of a Roles trace, typed.
  - name: stg_roles__scanned_messages
    description: One row per logged message, parsed, with the scans of its text.
  - name: stg_roles__parsed_calls
    description: One row per logged verdict, parsed.
  - name: stg_roles__parsed_events
    description: One row per logged validation attempt, parsed.
