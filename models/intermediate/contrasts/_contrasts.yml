models:
  - name: int_contrasts
    description: One row per pair of cells that share a benchmark and an actor.
  - name: int_paired_counts
    description: One row per contrast and outcome, with its two-by-two table of pairs.
