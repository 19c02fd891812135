models:
  - name: int_contrast_caveats
    description: One row per contrast and outcome that is confounded by the delivery of feedback.
  - name: int_figure_caveats
    description: One row per figure and caveat that the audit puts on it.
