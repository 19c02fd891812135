models:
  - name: int_debate_figures
    description: Not built yet; it has no rows.
  - name: int_debate_findings
    description: Not built yet; it has no rows.
  - name: int_debate_published
    description: Not built yet; it has no rows.
