seeds:
  - name: audit_checks
    description: >-
      One row per check that serves every format: what it asks, what it needs in the logs, and its
      place in a list that starts with the gravest.
