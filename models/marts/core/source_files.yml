models:
  - name: source_files
    description: One row per data file seen, read or not.
    data_tests:
      - unique_key:
          name: source_files_has_one_row_per_key
          arguments:
            columns: [source_file]
    columns:
      - name: source_file
        data_type: string
        description: "{{ doc('source_file') }}"
      - name: source_format
        data_type: string
        description: What the file was recognised as. Null if it was not read.
      - name: collection
        data_type: string
        description: The collection of the file's records. Null for files that belong to none.
      - name: status
        data_type: string
        description: "`read`, `skipped` (known not to be a trace) or `unrecognised`."
      - name: note
        data_type: string
        description: Why the file was not read, or how it differs from its manifest.
      - name: n_records
        data_type: bigint
        description: >-
          Records in the file; blank lines are not records. Null if it was not read as records.
      - name: n_loaded
        data_type: bigint
        description: Records that were loaded.
      - name: n_set_aside
        data_type: bigint
        description: Records in `set_aside_records`.
      - name: n_repaired
        data_type: bigint
        description: >-
          Records loaded after a repair, such as half a surrogate pair replaced by U+FFFD.
      - name: n_bytes
        data_type: bigint
        description: The size on disk.
      - name: sha256
        data_type: string
        description: The SHA-256 of the bytes on disk.
      - name: original_sha256
        data_type: string
        description: For a redacted file that matches its manifest, the hash before redaction.
      - name: manifest_file
        data_type: string
        description: The manifest that lists the file.
      - name: manifest_status
        data_type: string
        description: "`verified` or `unlisted`; with `--no-verify` also `mismatch` or `missing`."
      - name: is_simulated
        data_type: boolean
        description: "{{ doc('is_simulated') }}"
