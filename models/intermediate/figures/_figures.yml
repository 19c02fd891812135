models:
  - name: int_figures
    description: One row per row of a wide mart and metric of that mart.
