models:
  - name: int_findings
    description: >-
      One row per check and scope, before waivers are applied. A check that `audit_checks` lists may
      give the status `not_logged` where the logs lack its input.
  - name: int_grouped_findings
    description: >-
      The same, with one `not_checkable` row for all the scopes in which a check lacks its input.
