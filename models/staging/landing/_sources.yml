sources:
  - name: landing
    description: >
      What intake landed from the trace folder, as Parquet. A record table has `source_file`,
      `record_number`, `source_line` and the JSON `record`. Long lists are split off into tables of
      their own, one row an item, so that each byte is parsed once; the record keeps their lengths
      under `_lengths`.
    tables:
      - name: files
        description: One row per data file seen, with its format, hash and record count.
      - name: set_aside
        description: One row per line that could not be read.
      - name: config
        description: The validated `rolecall.yml`, as one JSON record.
      - name: manifest_cells
        description: The runs per cell that trace manifests declare.
      - name: review_rows
        description: One record per row of a side table of trusted grades and annotations.
      - name: gold_answers
        description: One record per row of the files under `gold/`.
