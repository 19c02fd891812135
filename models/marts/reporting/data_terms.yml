models:
  - name: data_terms
    description: >-
      One row per part of the data whose source states terms for it. Each covers that part alone,
      and what has no row has no stated licence.
    data_tests:
      - unique_key:
          name: data_terms_has_one_row_per_key
          arguments:
            columns: [benchmark_id, covers, licence, stated_in, notice_file]
    columns:
      - name: benchmark_id
        description: The benchmark, if the terms are those of one.
      - name: covers
        description: The part of the data.
      - name: licence
        description: Its licence, as the source names it.
      - name: credit
        description: Whom or what to credit.
      - name: url
        description: Where it comes from.
      - name: conditions
        description: What the source says that a user must do.
      - name: use_policy
        description: What the source says about training on it.
      - name: stated_in
        description: The loaded file that states the terms.
      - name: notice_file
        description: The notice that must travel with the rows.
      - name: notice
        description: The text of that notice.
