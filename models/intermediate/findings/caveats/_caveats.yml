models:
  - name: int_contrast_caveats
    description: One row per contrast and outcome that is confounded by the delivery of feedback.
  - name: int_figure_caveats
    description: One row per figure of a cell or arm, and caveat that the audit puts on it.
