models:
  - name: difference_in_differences
    description: >-
      One row per contrast and pair of actors, on whether the effect of an arm differs between them.
      Past `max_cells_compared_in_pairs` cells in a benchmark, each actor meets only the first.
    data_tests:
      - unique_key:
          name: difference_in_differences_has_one_row_per_key
          arguments:
            columns: [collection, benchmark_id, arm, vs_collection, vs_arm, actor_model, vs_actor_model]
    columns:
      - name: collection
        description: "{{ doc('collection') }}"
      - name: benchmark_id
        description: "{{ doc('benchmark_id') }}"
      - name: arm
        description: "{{ doc('arm') }}"
      - name: vs_collection
        description: "{{ doc('vs_collection') }}"
      - name: vs_arm
        description: "{{ doc('vs_arm') }}"
      - name: outcome
        description: What is compared; always `final`.
      - name: actor_model
        description: "{{ doc('actor_model') }}"
      - name: vs_actor_model
        description: The actor that is compared with `actor_model`.
      - name: n
        description: Pairs in the contrast of `actor_model`.
      - name: net_gain
        description: Its `net_gain` in `paired_contrasts`.
      - name: delta
        description: "`net_gain` / `n`."
      - name: vs_n
        description: Pairs in the contrast of `vs_actor_model`.
      - name: vs_net_gain
        description: Its net gain.
      - name: vs_delta
        description: "`vs_net_gain` / `vs_n`."
      - name: difference
        description: "`vs_delta` less `delta`."
      - name: ci_low
        description: >-
          Lower end of the 95% exact percentile interval, from independent bootstraps of the two
          actors, as in the Roles paper. It is too narrow with few discordant pairs. Null if either
          contrast has repeats or clusters.
      - name: ci_high
        description: Upper end of that interval.
      - name: caveat
        description: Why the row must not be quoted as it stands.
      - name: interval_low
        description: >-
          Lower end of the 95% interval to report. It is a t interval over problems, which pairs the
          actors on those that they share. Null for a single unit.
      - name: interval_high
        description: Upper end of that interval.
      - name: p
        description: Two-sided p of the same t-test, not adjusted.
      - name: cell_id
        description: "{{ doc('cell_id') }}"
