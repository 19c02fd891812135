seeds:
  - name: translated_checks
    description: One row per check of this folder, gravest first. See `audit_checks`.
  - name: translated_set_aside_reasons
    description: One row per reason for setting a record aside that only these formats give.
