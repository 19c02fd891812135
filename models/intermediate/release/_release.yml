models:
  - name: int_roles_published
    description: Not built yet; it has no rows.
  - name: int_release_findings
    description: Not built yet; it has no rows.
