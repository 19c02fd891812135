models:
  - name: debate_fits
    description: >-
      One row per diagnostic or fitted value, under DebateLedger's names. Scopes that start with
      `fit/` come from `rolecall fit`, and every build that changes the warehouse removes them.
    data_tests:
      - unique_key: {arguments: {columns: [scope, metric]}, config: {severity: warn}}
    columns:
      - name: scope
        description: >-
          The analysis. If several cohorts have it, the study's keeps the plain name, or else the
          first of yours, and the others end in `@<cohort>`.
      - name: metric
        description: The number. `skipped` and `refused` have no value, and their caveat says why.
      - name: value
        description: >-
          Its value. A name that ends in `_pct` or `_pp` is in percent or points.
          Limits of a prediction are not clipped to 0 and 100.
      - name: provenance
        description: >-
          Whether the inputs are all `seeded` from the paper, all `rebuilt` from loaded files, or
          `partly_seeded`.
      - name: cohort
        description: >-
          The study's models (`published` or `download`) or debates (`primary`, `1255` and its other
          replays), or all other runs of a benchmark (`own/<benchmark>`, `simulated/<benchmark>`).
      - name: n
        description: The debates, models or families behind it.
      - name: caveat
        description: What to know before quoting it.
