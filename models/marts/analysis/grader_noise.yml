models:
  - name: grader_noise
    description: >-
      One row per collection and benchmark, on how often the evaluator gave one exact answer to one
      problem both verdicts.
    data_tests:
      - unique_key:
          name: grader_noise_has_one_row_per_key
          arguments:
            columns: [collection, benchmark_id]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: noise_groups
        description: Pairs of a problem and an exact candidate with two or more readable verdicts.
      - name: noise_discordant_groups
        description: Those with both a pass and a fail.
      - name: noise_floor
        description: "`noise_discordant_groups` / `noise_groups`."
      - name: noise_floor_low
        description: "{{ doc('rate_low') }}"
      - name: noise_floor_high
        description: "{{ doc('rate_high') }}"
