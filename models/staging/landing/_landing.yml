models:
  - name: stg_landing__files
    description: One row per data file that intake saw.
  - name: stg_landing__gold_answers
    description: One row per row of a gold file, with its answer normalized.
  - name: stg_landing__record_fates
    description: >-
      One row per unreadable line and per gold record, with why it was set aside, if it was.
  - name: stg_landing__manifest_cells
    description: One row per manifest and cell, with the runs that it declares.
  - name: stg_landing__review_rows
    description: One row per row of a side table of trusted grades and annotations.
