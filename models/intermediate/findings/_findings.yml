models:
  - name: int_findings
    description: One row per check and scope, before waivers are applied.
