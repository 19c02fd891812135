models:
  - name: stg_config__file
    description: The validated `rolecall.yml` as one JSON `record`; no row if there is none.
  - name: stg_config__arms
    description: >-
      One row per arm that `rolecall.yml` describes, for runs of any format. `budget` is as it was
      written, and `verdict_budget` is its number if it is one.
  - name: stg_config__trusted_scores
    description: One row per score of a tool that `rolecall.yml` takes for a trusted grade.
