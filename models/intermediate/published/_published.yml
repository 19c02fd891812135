models:
  - name: int_published_figures
    description: One row per published figure of every study, beside the value computed here.
