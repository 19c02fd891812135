seeds:
  - name: audit_checks
    description: >-
      One row per check: what it asks, what it needs in the logs, and its place in a list that
      starts with the gravest. A check without `needs` is silent on logs that it does not suit.
