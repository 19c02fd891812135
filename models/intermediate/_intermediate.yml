models:
  - name: int_adjudication_items
    description: One row per adjudicated item, linked to its run where that is loaded.
  - name: int_runs
    description: One row per run, with its cell, keys and gold answer.
  - name: int_manifest_cells
    description: One row per cell that a trace manifest counts.
  - name: int_review_rows
    description: >-
      One row per row of a side table of reviews, with the runs of any format that its key fits.
      `repeat` is matched to `logged_repeat`, where staging numbers its replicates anew.
