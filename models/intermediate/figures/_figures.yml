models:
  - name: int_figures
    description: One row per number, from every study, before caveats are added.
  - name: int_analysis_figures
    description: One row per row of a shared analysis mart and metric of that mart.
